import type { Labelling } from "@/lib/import/labels/labelling";
import { flagOf } from "@/lib/study/options";
import { displayPath } from "@/lib/system/display-path";

/** An import's stored options, as the command line would give them. */
export function optionWords(json: string): string[] {
  const { set, map, pattern, ...shapes } = JSON.parse(json) as Labelling;
  const shaped = Object.entries(shapes).flatMap(([name, values]) =>
    [values].flat().map((value) => `${flagOf(name)} '${value}'`),
  );
  const assigned = (option: string, given: object): string[] =>
    Object.entries(given).map(([field, value]) => `${option} ${field}=${value}`);
  return [
    ...assigned("--set", set),
    ...assigned("--map", map),
    ...pattern.map((each) => `--pattern '${each}'`),
    ...shaped,
  ].map(displayPath);
}
