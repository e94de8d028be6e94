// Finds, before anything is read, which of the files at new paths are logs that the experiment already has.
import { existsSync } from "node:fs";
import path from "node:path";
import type { ImportRow } from "@/lib/db/imports";
import type { KnownLog } from "@/lib/db/logs";
import { contentOf, fingerprintOf, type Content } from "@/lib/import/files/candidate";
import { placesAbove } from "@/lib/import/files/walk";
import { givenBy, rulesFor } from "@/lib/import/labels/labelling";
import { areCopies, areLabelledApart, areNamedApart, named, type Given, type Named } from "@/lib/study/run-names";
import { getOrSet, groupBy } from "@/lib/system/collections";

import { anchorsAmong, filesOf, type Arrival } from "./arrivals";

export interface Memory {
  logs: ReadonlyMap<string, KnownLog>;
  imports: readonly (ImportRow & { id: number })[];
  /** The folder that holds the database now, if it is a file. */
  home: string | null;
  fileAt(origin: string): string | null;
}

export interface Recognition {
  /** The new origin of each log that is no longer at its own. */
  moves: Map<KnownLog, string>;
  /** By origin, the log that a new file is a copy of. */
  copies: Map<string, KnownLog>;
  /** The logs whose files are missing, and were not found elsewhere. */
  gone: Set<KnownLog>;
}

/** The start of a stored `contentHash`. The rest is of the files that the log refers to. */
const bytesOf = (log: KnownLog): string => log.contentHash.slice(0, 32);
const tailOf = (origin: string, length: number): string => String(named(origin, false).names.slice(0, length));

/** Two paths without the names that both end in: what was renamed or moved. */
function movedPart(from: string, to: string): [from: string, to: string] {
  const isSame = path.basename(from) === path.basename(to) && [from, to].every((each) => path.dirname(each).length > 1);
  return isSame ? movedPart(path.dirname(from), path.dirname(to)) : [from, to];
}

/** Logs that went along when the database was moved or copied. */
function movedWithDatabase({ logs, imports, home }: Memory): Map<KnownLog, string> {
  const homes = new Map(imports.map((row) => [row.id, row.home]));
  const moves = new Map<KnownLog, string>();
  for (const log of logs.values()) {
    const former = homes.get(log.importId);
    if (!home || !former || former === home || !path.isAbsolute(log.path)) continue;
    const target = path.resolve(home, path.relative(former, log.path));
    if (!logs.has(target) && existsSync(target)) moves.set(log, target);
  }
  return moves;
}

/** Looks up logs by their bytes: first those whose paths end most like the file's. */
function finder(
  logs: readonly KnownLog[],
): (arrival: Arrival, fits: (log: KnownLog) => boolean) => KnownLog | undefined {
  const byBytes = groupBy(logs, bytesOf);
  const tails = new Map<string, Map<string, KnownLog[]>>();
  return ({ origin, read }, fits) => {
    for (const hash of [read!.hash, ...read!.starts.toReversed()].filter((each) => byBytes.has(each))) {
      for (let length = 3; length >= 0; length--) {
        const byTail = getOrSet(tails, hash + length, () =>
          groupBy(byBytes.get(hash)!, (log) => tailOf(log.path, length)),
        );
        const found = byTail.get(tailOf(origin, length))?.find(fits);
        if (found) return found;
      }
    }
    return undefined;
  };
}

type Side = Named & { given: Given | null };
type Match = [log: KnownLog, origin: string];

/** For each of these logs that lies in a folder that moved, its place in the new folder. */
function counterparts(logs: Iterable<KnownLog>, matches: readonly Match[]): [...Match, from: string][] {
  const folders = new Map(matches.map(([log, to]) => movedPart(log.path, to)));
  return [...logs].flatMap((log): [...Match, string][] => {
    const from = [...placesAbove(log.path)].find((place) => folders.has(place));
    return from ? [[log, folders.get(from) + log.path.slice(from.length), from]] : [];
  });
}

/** Bare outcomes in two folders are equal by chance when other files of one name there differ. */
function vouched(matches: readonly Match[], logs: Iterable<KnownLog>, unmatched: ReadonlySet<string>): Match[] {
  const folderOf = ([log, to]: Match): string => movedPart(log.path, to)[0];
  const doubted = new Set(counterparts(logs, matches).flatMap(([, to, from]) => (unmatched.has(to) ? from : [])));
  for (const match of matches) if (match[0].distinctive) doubted.delete(folderOf(match));
  return matches.filter((match) => !doubted.has(folderOf(match)));
}

export async function recognise(all: readonly Arrival[], memory: Memory): Promise<Recognition> {
  const { logs, fileAt } = memory;
  if (logs.size === 0) return { moves: new Map(), copies: new Map(), gone: new Set() };
  const arrivals = anchorsAmong(all);
  const moves = movedWithDatabase(memory);
  const found = new Set(arrivals.map(({ origin }) => origin));
  const isMissing = (log: KnownLog): boolean => {
    const file = found.has(log.path) || moves.has(log) ? null : fileAt(log.path);
    return file !== null && !existsSync(file);
  };
  const recognition = {
    moves,
    copies: new Map<string, KnownLog>(),
    gone: new Set([...logs.values()].filter(isMissing)),
  };
  const taken = new Set(moves.values());
  const unknown = arrivals.filter(({ origin }) => !logs.has(origin) && !taken.has(origin));
  if (unknown.length === 0) return recognition;

  const candidates = [...logs.values()].filter((log) => log.kept > 0);
  const sizes = new Set(candidates.map((log) => log.size));
  // An earlier release stored no sizes.
  const isCut = sizes.has(null) && recognition.gone.size > 0 ? () => true : (size: number) => sizes.has(size);
  const read = async (arrival: Arrival): Promise<Content> => {
    arrival.read = { fingerprint: fingerprintOf(filesOf(arrival)), ...(await contentOf(filesOf(arrival), isCut)) };
    return arrival.read;
  };

  // A log is free to have moved when its file is missing, or when something else has been written over it.
  const free = new Set(recognition.gone);
  for (const arrival of arrivals) {
    const log = logs.get(arrival.origin);
    if (!log || log.fingerprint.startsWith(fingerprintOf(filesOf(arrival)))) continue;
    const { hash, starts } = await read(arrival);
    if (![hash, ...starts].includes(bytesOf(log))) free.add(log);
  }

  const find = finder(candidates);
  const runSizes = groupBy(candidates, (log) => log.run);
  const sidesOf = (log: KnownLog, { origin, path: file, layers }: Arrival): [Side, Side] => [
    { ...named(log.path, log.distinctive), given: log.given },
    { ...named(origin, false), given: givenBy(rulesFor(file, layers)) },
  ];

  function mayBeMove(log: KnownLog, arrival: Arrival, keptName: boolean): boolean {
    const [old, now] = sidesOf(log, arrival);
    if (areNamedApart(old, now) || (keptName && old.names[0] !== now.names[0])) return false;
    if (log.distinctive) return true;
    // One episode says too little to be known under another name, or alone in another folder.
    const isPlaced =
      log.run === log.path || (keptName && (runSizes.get(log.run)!.length > 1 || old.names[1] === now.names[1]));
    return isPlaced && !areLabelledApart(old, now) && (recognition.gone.has(log) || areCopies(old, now));
  }

  function mayBeCopy(log: KnownLog, arrival: Arrival): boolean {
    const sides = sidesOf(log, arrival);
    return log.references.length === 0 && areCopies(...sides) && !areLabelledApart(...sides);
  }

  for (const arrival of unknown) await read(arrival);
  const unmatched = new Set(unknown.map(({ origin }) => origin));
  function match(fits: (log: KnownLog, arrival: Arrival) => boolean): Match[] {
    return unknown.flatMap((arrival): Match[] => {
      const log = unmatched.has(arrival.origin) ? find(arrival, (each) => fits(each, arrival)) : undefined;
      if (!log) return [];
      unmatched.delete(arrival.origin);
      free.delete(log);
      return [[log, arrival.origin]];
    });
  }
  for (const log of moves.keys()) free.delete(log);
  // Files that kept their names choose first.
  const moved = [true, false].flatMap((keptName) =>
    match((log, arrival) => free.has(log) && mayBeMove(log, arrival, keptName)),
  );
  const copied = match(mayBeCopy);
  const sure = vouched(moved, candidates, unmatched);
  const runs = new Set(sure.map(([log]) => log.run));
  // A folder in which one file was edited or deleted has moved all the same, as its other files show.
  const neighbours = counterparts(
    [...free].filter((log) => recognition.gone.has(log)),
    sure,
  ).filter(([log, to]) => unmatched.has(to) || runs.has(log.run));
  for (const [log, to] of [...sure, ...neighbours]) moves.set(log, to);
  for (const [log, to] of moves) if (found.has(to)) recognition.gone.delete(log);
  for (const [log, to] of vouched(copied, candidates, unmatched)) recognition.copies.set(to, log);
  return recognition;
}
