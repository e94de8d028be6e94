import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import type { Query } from "@/lib/study/links";
import { flagOf } from "@/lib/study/options";
import type { SavedOutput } from "@/lib/study/saved-output";
import { OUTPUT_OPTIONS, type OutputOptionName } from "@/lib/tables/paper/options";
import { shellWord } from "@/lib/text/shell";
import { namePair } from "./name-pairs";
import { EXTENSIONS, type OutputFormat } from "./output-kinds";
import { outputSchema, type OutputSpec } from "./output-spec";

// Ways to ask for the same file again.

const DEFAULTS = outputSchema.parse({});

function chosen(spec: OutputSpec): Partial<OutputSpec> {
  const keys = Object.keys(outputSchema.shape) as (keyof OutputSpec)[];
  return Object.fromEntries(
    keys.flatMap((key) => (isDeepStrictEqual(spec[key], DEFAULTS[key]) ? [] : [[key, spec[key]]])),
  );
}

function flattened(spec: OutputSpec): Query {
  const { names = {}, ...rest } = chosen(spec);
  return { ...rest, names: Object.entries(names).map(([name, shown]) => namePair(name, shown)) };
}

export function queryFor(spec: OutputSpec): Query {
  return Object.fromEntries(
    Object.entries(flattened(spec)).map(([key, value]) => [key, value === false ? "0" : value]),
  );
}

/** The query, as it is saved. */
export function settingsOf(spec: OutputSpec): SavedOutput["settings"] {
  const given = Object.entries(queryFor(spec)).filter(([, value]) => [value ?? []].flat().length > 0);
  return Object.fromEntries(given) as SavedOutput["settings"];
}

export function commandFor(spec: OutputSpec, experiment: string, stem: string, format: OutputFormat): string {
  const { figure, table, ...options } = flattened(spec);
  const words = Object.entries(options).flatMap(([key, values]) => {
    const flag = flagOf(values === false ? `no_${key}` : key, OUTPUT_OPTIONS[key as OutputOptionName]);
    if (typeof values === "boolean") return flag;
    return [values].flat().flatMap((value) => [flag, shellWord(String(value))]);
  });
  const file = `${stem}.${EXTENSIONS[format]}`;
  const [start, end] = figure ? [`figure ${figure}`, `-o ${file}`] : [`table ${table}`, `--format ${format} > ${file}`];
  return ["skillalign", start, "--experiment", shellWord(experiment), ...words, end].join(" ");
}

/** The `paper` key of skillalign.yaml with this one output. */
export function yamlFor(spec: OutputSpec): string {
  const entries = Object.entries(chosen(spec)).map(([key, value]) => [
    key,
    Array.isArray(value) && value.length === 1 ? value[0] : value,
  ]);
  return stringify({ paper: { outputs: [Object.fromEntries(entries)] } }, { lineWidth: 0 });
}
