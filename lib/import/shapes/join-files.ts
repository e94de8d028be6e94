// Where the tables of `--join` lie, and which of them each log takes.
import { statSync } from "node:fs";
import path from "node:path";
import { normaliseInterface } from "@/lib/study/interfaces";
import { getOrSet, memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { isInside, realPathOf } from "../files/walk";
import { runOfFile } from "../formats/results-file";
import { relativePath, rulesFor, type Joiner, type Layer, type Rules } from "../labels/labelling";
import { tablesIn } from "../labels/shape-options";
import { guessedInterface } from "../to-episode";
import { NO_LABELS, type Labelled } from "./arrange";
import type { Join } from "./join";
import { readJoin } from "./join-table";

/**
 * The real path of a table to join. A relative one starts from `folder`, or names that folder first, as the paths of an
 * upload do. With a `fence`, it must lie inside that.
 */
export function joinedFile(given: string, folder: string, fence: string | null): string {
  const places = [folder, ...(fence ? [path.dirname(folder)] : [])].map((from) => path.resolve(from, given));
  const allowed = (file: string): boolean => fence === null || isInside(fence, file);
  // Nothing outside the fence is looked at, so that the answer cannot show what is there.
  const file = places.filter(allowed).map(realPathOf).find(Boolean);
  if (!allowed(file ?? places[0]!)) throw new UserError(`--join "${given}" is outside the uploaded folder.`);
  if (!file || !statSync(file).isFile()) {
    throw new UserError(`--join "${given}": no such file. Name the table again, or drop the option with --forget.`);
  }
  return file;
}

/** A table inside the imported folder is stored relative to it, so that it is still found when the folder has moved. */
export function storedJoin(join: string, folder: string): string {
  const real = path.isAbsolute(join) ? realPathOf(join) : null;
  return real && isInside(folder, real) ? relativePath(folder, real) : join;
}

/** The interfaces that these files' options or names give. */
const interfacesOf = memoized((files: readonly Labelled[]): Set<string> => {
  const names = files.map(({ path: file, layers }) => {
    const rule = rulesFor(file, layers).rules.interface;
    return rule && "value" in rule ? String(rule.value) : guessedInterface({ run: runOfFile(file) });
  });
  return new Set(names.map(normaliseInterface));
});

/** Each table in turn, so that the first to have a field gives it. */
function layerJoining(tables: readonly Join[]): Layer {
  const joiner: Joiner = {
    hash: tables.map(({ hash }) => hash).join(),
    blank: Object.fromEntries(tables.flatMap(({ blank }) => Object.entries(blank))),
    add: (record, rules) => tables.reduce((joined, table) => table.add(joined, rules), record),
  };
  return { ...NO_LABELS, shape: { joiner } };
}

/**
 * Gives each file that joins tables a last layer with their rows. Of several tables, one that lies beside or above some
 * logs is for those alone. `all` are the files of the whole import, which share the `joins`, so that a table is read
 * once and knows every log that takes from it.
 */
export async function withJoins<File extends Labelled>(
  files: readonly File[],
  all: readonly Labelled[],
  joins: Map<string, Join>,
): Promise<{ files: File[]; joins: Join[] }> {
  const own = new Set<Join>();
  const layers = new Map<string, Layer>();
  const isAmongLogs = new Map<string, boolean>();
  const isBelow = (table: string, log: Labelled): boolean => isInside(path.dirname(table), log.path);
  const isFor = (table: string, log: Labelled): boolean =>
    isBelow(table, log) || !getOrSet(isAmongLogs, table, () => all.some((each) => isBelow(table, each)));
  const joined: File[] = [];
  for (const file of files) {
    const named = tablesIn(file.layers.findLast(({ shape }) => shape.join)?.shape.join);
    const tables = named.length > 1 ? named.filter((table) => isFor(table, file)) : named;
    if (tables.length === 0) {
      joined.push(file);
      continue;
    }
    const maps = Object.assign({}, ...file.layers.map(({ map }) => map)) as Rules;
    const keys = tables.map((table) => JSON.stringify([table, maps]));
    for (const [at, key] of keys.entries()) {
      if (!joins.has(key)) joins.set(key, await readJoin(tables[at]!, maps, interfacesOf(all)));
      own.add(joins.get(key)!);
    }
    const layer = getOrSet(layers, keys.join(), () => layerJoining(keys.map((key) => joins.get(key)!)));
    joined.push({ ...file, layers: [...file.layers, layer] });
  }
  return { files: joined, joins: [...own] };
}
