// The shapes that span files, settled once the files are known: which are parts of one episode, and which are only joined.
import path from "node:path";
import type { Problem } from "@/lib/study/problem";
import { getOrSet } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { isInside, realPathOf } from "../files/walk";
import { combines, rulesFor, type Layer, type Part } from "../labels/labelling";

export interface Labelled {
  path: string;
  layers: readonly Layer[];
}

export const NO_LABELS = { set: {}, map: {}, patterns: [], match: () => null };

const patternLayer = (layers: readonly Layer[]): Layer | undefined =>
  layers.findLast(({ patterns }) => patterns.length > 0);

/** Gives each file that is a part a last layer, which lists all the parts of its episode. */
function withParts<File extends Labelled>(files: readonly File[]): File[] {
  const episodes = new Map<Layer, Map<string, { parts: Part[]; runFolder: string }>>();
  return files.map((file) => {
    const layer = patternLayer(file.layers);
    const part = layer?.match(file.path)?.part;
    if (!layer || !part) return file;
    const ofLayer = getOrSet(episodes, layer, () => new Map());
    const key = JSON.stringify(Object.entries(rulesFor(file.path, file.layers).rules).sort());
    const runFolder = path.resolve(file.path, "../".repeat(part.depth));
    const shape = getOrSet(ofLayer, key, () => ({ parts: [], runFolder }));
    shape.parts.push({ name: part.name, file: file.path });
    return { ...file, layers: [...file.layers, { ...NO_LABELS, shape }] };
  });
}

/** A file that is not named like a log is read as a part, or where a pattern spells its ending out, as `*.traj` does. */
function isAskedFor({ path: file, layers }: Labelled): boolean {
  const layer = patternLayer(layers);
  const captures = layer?.match(file);
  const ending = path.extname(file);
  return Boolean(captures && (captures.part || (ending && layer!.patterns.some((each) => each.endsWith(ending)))));
}

const isPart = ({ path: file, layers }: Labelled): boolean => Boolean(patternLayer(layers)?.match(file)?.part);

/**
 * The files to read once all their options are known: with the `others` that a pattern asks for, and no joined table.
 * A part or another file that is a link out of the `places`, if any are given, is left out and added to `problems`.
 */
export function arranged<File extends Labelled>(
  logs: Iterable<File>,
  others: Iterable<File>,
  places: readonly string[],
  problems: Problem[] = [],
): File[] {
  const real = places.map((place) => realPathOf(place) ?? place);
  // A link could otherwise bring any text on the machine into a shared database.
  const reported = new Set(problems.map(({ file }) => file));
  function staysInside({ path: file }: File): boolean {
    const target = realPathOf(file);
    if (target === null || real.length === 0 || real.some((place) => isInside(place, target))) return true;
    const message = "not read: it is a link that leads out of the imported folder";
    if (!reported.has(file)) problems.push({ severity: "warning", file, line: null, message });
    return false;
  }
  const files: File[] = [];
  for (const file of logs) if (!isPart(file) || staysInside(file)) files.push(file);
  for (const file of others) if (isAskedFor(file) && staysInside(file)) files.push(file);
  const tables = new Set(files.flatMap(({ layers }) => layers.flatMap(({ shape }) => shape.join ?? [])));
  refuseIdleStepOptions(files);
  return withParts(tables.size > 0 ? files.filter((file) => !tables.has(realPathOf(file.path) ?? "")) : files);
}

/** An option of tables of steps would do nothing without `--rows steps`. */
function refuseIdleStepOptions(files: readonly Labelled[]): void {
  const layers = [...new Set(files.flatMap((file) => file.layers))];
  const shapes = layers.map(({ shape }) => shape);
  if (shapes.some(({ rows }) => rows === "steps")) return;
  const column = shapes.flatMap(({ stepColumns }) => Object.keys(stepColumns ?? {}))[0];
  if (column) throw new UserError(`--map ${column} names a column of a table of steps, so it needs --rows steps.`);
  if (shapes.some((shape) => shape.reward_of && !shape.rows) && !layers.some(({ map }) => combines(map.reward))) {
    throw new UserError(
      "--reward-of needs --rows steps, or a reward in a list, such as --map 'reward=steps.*.reward'.",
    );
  }
}
