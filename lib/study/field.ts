import type { OwnBehaviour } from "./behaviour";
import type { MetricSettings } from "./metric";
import { foldName } from "./names";

/** In one log, and in one experiment. */
export const MAX_FIELDS = 200;
export const MAX_FACTOR_VALUES = 1000;
/** How many of a field's values are shown. */
export const SAMPLES = 5;

/**
 * What the import knew about a field. A `factor` or a `metric` was declared as one. A `setting` is a harness's
 * configuration. A `kept` one is neither unless the user says so, nor is a `mapped` one, which another field was read
 * from. Of a `plain` one nothing is known.
 */
export type FieldKind = "factor" | "setting" | "metric" | "plain" | "kept" | "mapped";

export type Scalar = string | number | boolean;

/** A scalar of a record that the episode format has no field for. */
export interface KeptField {
  name: string;
  kind: FieldKind;
  /** As it is shown and exported. */
  value: Scalar;
  /** As a metric has it, or NaN. */
  number: number;
  /** As a factor or an attribute has it, where that is not just the number. */
  text: string | null;
}

/** Starts the `text` of a long value, which goes on with a hash: enough to tell two prompts apart. */
export const LONG_TEXT = "long text ";

export const FIELD_CHOICES = ["factor", "pooled"] as const;
export type FieldChoice = (typeof FIELD_CHOICES)[number];

/** What the user has decided about a field or a built-in factor. Without a `role`, the logs decide. */
export interface FieldSettings extends MetricSettings {
  role?: FieldChoice;
  /** For a behaviour that the user has defined. */
  behaviour?: OwnBehaviour;
}

/** The factor that tells runs apart when only their paths do. */
export const FOLDER = "folder";

/** Why a field is a factor. */
export const FACTOR_BECAUSE = {
  chosen: "you made it one",
  declared: "the logs or the import's options give it as one",
  named: "it names a setting, and differs between episodes of one task",
  configured: "the harness's configuration differs in it between episodes of one task",
  crossed: "nearly every task ran under each of its values",
  folder: "the same tasks ran in differently named folders or files, whose logs name no benchmark or no backend",
} as const;
export type FactorReason = keyof typeof FACTOR_BECAUSE;

/** A kept field or a built-in factor, as things stand. */
export interface FieldSummary {
  name: string;
  /** A metric on which each task's episodes agree is an attribute too. Empty for a field that is just kept. */
  roles: (FieldChoice | "metric" | "attribute")[];
  reason: FactorReason | null;
  /** The episodes whose log has it. Unknown for a built-in factor that is pooled. */
  episodes: number | null;
  /** Whether most of its values are numbers, so that it can be a metric. */
  numeric: boolean;
  /** Whether it is named like a credential, so that its values were not stored. */
  secret: boolean;
  /** A few of its values, not yet masked. */
  samples: string[];
  settings: FieldSettings;
}

/** Pairing rests on these two, so they are never pooled. */
export const isPoolable = (name: string): boolean => !["interface", "benchmark"].includes(foldName(name));

/** A name that is safe as the key of a plain object, and within `--where a=b` and `--columns a,b`. */
export function safeName(given: string): string {
  const name = given.trim().replace(/[=,\p{Cc}\p{Cs}]/gu, "_");
  return name in Object.prototype ? `${name}_` : name;
}

const QUANTITY = /temperature|^temp$|topp$|minp$|penalty|rate$|threshold$/;

/** `1.0` is `1`. `1.10` may be a version, so it stays apart from `1.1` unless the name is that of a quantity. */
export function factorValue(name: string, text: string): string {
  if (!/^-?(?:0|[1-9]\d*)\.\d*0$/.test(text)) return text;
  return text.replace(QUANTITY.test(foldName(name)) ? /\.?0+$/ : /\.0+$/, "");
}
