import { MASK } from "@/lib/secrets/mask";
import { compareValues } from "@/lib/study/factor";
import { SAMPLES, type FieldKind, type FieldSettings, type FieldSummary } from "@/lib/study/field";
import { compareNames } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import type { Batch, StoredStudy } from "@/lib/study/stored-study";
import { getOrSet } from "@/lib/system/collections";
import { codedIn } from "./batches";
import { commonSpelling } from "./labels";
import { hintOf, isStamp, type NameHint } from "./name-hints";

const BATCHES_SAMPLED = 12;

/** A kept field across all logs. */
export interface CatalogueField extends Pick<FieldSummary, "name" | "numeric" | "secret" | "samples" | "settings"> {
  /** Its folded name. */
  key: string;
  episodes: number;
  kinds: Set<FieldKind>;
  hint: NameHint;
  /** One of the batches that have it. */
  first: Batch;
}

function samplesOf(key: string, batches: readonly Batch[]): string[] {
  const samples = new Set<string>();
  const stride = Math.ceil(batches.length / BATCHES_SAMPLED);
  for (let at = 0; at < batches.length && samples.size < SAMPLES; at += stride) {
    for (const value of codedIn(batches[at]!, key)!.values.slice(0, SAMPLES)) samples.add(value);
  }
  return [...samples].slice(0, SAMPLES).sort((left, right) => compareValues("", left, right));
}

function describeField(key: string, batches: readonly Batch[], settings: FieldSettings): CatalogueField {
  const columns = batches.map((batch) => batch.fields!.columns.get(key)!);
  const total = (count: "episodes" | "numbers" | "words"): number =>
    columns.reduce((sum, column) => sum + column[count], 0);
  const uses = columns.map(({ name, episodes }): [string, number] => [name, episodes]);
  const name = commonSpelling(uses, foldName)(key);
  const samples = samplesOf(key, batches);
  const hint = hintOf(name);
  return {
    key,
    name,
    settings,
    samples,
    kinds: new Set(columns.map((column) => column.kind)),
    hint: hint !== "setting" && samples.every(isStamp) ? "bookkeeping" : hint,
    episodes: total("episodes"),
    numeric: total("numbers") > total("words"),
    secret: samples.includes(MASK),
    first: batches[0]!,
  };
}

/** The fields of these batches: those that the user or the logs chose first, and then the most common. */
export function catalogueOf(batches: readonly Batch[], settings: StoredStudy["settings"]): CatalogueField[] {
  const holders = new Map<string, Batch[]>();
  for (const batch of batches) {
    for (const key of batch.fields?.columns.keys() ?? []) {
      getOrSet(holders, key, () => []).push(batch);
    }
  }
  const isChosen = (field: CatalogueField): number => Number(settings.has(field.key) || field.kinds.has("factor"));
  return Array.from(holders, ([key, own]) => describeField(key, own, settings.get(key) ?? {})).sort(
    (left, right) =>
      isChosen(right) - isChosen(left) || right.episodes - left.episodes || compareNames(left.name, right.name),
  );
}

/** For a field that is no factor. Saying how to read a number makes it a metric, whatever it is called. */
export function isMetric({ numeric, kinds, hint, settings }: CatalogueField): boolean {
  if (!numeric) return false;
  if (settings.label ?? settings.unit ?? settings.direction) return true;
  if (settings.role === "pooled") return false;
  return kinds.has("metric") || (kinds.has("plain") && hint !== "setting" && hint !== "bookkeeping");
}
