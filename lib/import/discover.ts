import { statSync } from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import type { Problem } from "@/lib/study/problem";
import { getOrSet } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { filesBelow, isFolder, isInside, isListedIn, realPathOf, sliceBelow } from "./files/walk";
import { layoutOf, repeatsRunsBeside } from "./formats/workspace/layout";
import { CONFIG_NAME, readConfig, type Config } from "./labels/config";
import { settingsFrom, type NamedSettings } from "./labels/field-options";
import { layerOf, relativePath, type Labelling, type Layer } from "./labels/labelling";
import { configsNear } from "./labels/nearby";
import { withTables } from "./labels/shape-options";
import { joinedFile } from "./shapes/join-files";

/** A file that may be a log, with the labels that apply to it. */
export interface Found {
  path: string;
  layers: readonly Layer[];
  /** Named by itself, so it is reported when it is not a log instead of being passed over. */
  explicit: boolean;
}

/** Shared by the files that have the same labels. */
type Listing = Omit<Found, "path">;

const NO_LAYERS: readonly Layer[] = [];

export interface Discovery {
  /** The real path of what was asked for. */
  root: string;
  /** The folders and files that hold its logs, which a skillalign.yaml may place outside the root. */
  places: string[];
  /** Every file in those places, sorted. */
  files: string[];
  /** Made each time that they are asked for, so that a file costs no more than its path. */
  found(): Iterable<Found>;
  /** The files that are not named like logs, which only a pattern can ask for. */
  others(): Iterable<Found>;
  /** Whether nothing outside the root may be read. */
  confined: boolean;
  problems: Problem[];
  /** The experiment that the root's skillalign.yaml names, or else the nearest that lists any of its files. */
  experiment?: string;
  /** That of the nearest skillalign.yaml outside the root, whatever it lists. */
  nearbyExperiment?: string;
  /** What each skillalign.yaml says about fields, the outermost last. */
  settings: { file: string; settings: NamedSettings[] }[];
}

export const LOG_NAME = /\.(?:(?:jsonl?|ndjson|[ct]sv)(?:\.gz)?|eval|xlsx|parquet)$/i;

/** What an agent made in a workspace is no log, though a run that has nothing else is found by one such file. */
function mayBeLog(file: string, files: readonly string[]): boolean {
  const { runs, isWork } = layoutOf(files);
  return runs.has(file) || (LOG_NAME.test(file) && !isWork(file));
}

/** A path as imports store it. A skillalign.yaml stands for its folder, and so does a workspace's benchmark.json. */
function rootOf(given: string): string {
  const root = realPathOf(given);
  if (root === null) throw new UserError(`${given}: no such file or folder.`, 404);
  if (/\.zip$/i.test(root) && !isFolder(root)) {
    throw new UserError(`${given} is a zip: unpack it, or drop it on the Data page.`);
  }
  if (!isFolder(root) && !statSync(root).isFile()) {
    throw new UserError(`${given} is not a file or folder; save it as one first.`);
  }
  return path.basename(root) === CONFIG_NAME || repeatsRunsBeside(root) ? path.dirname(root) : root;
}

const experimentOf = (configs: readonly Config[]): string | undefined =>
  configs.findLast((config) => config.experiment !== undefined)?.experiment;

/** Lists what a path holds. When `confined`, as for an upload, no skillalign.yaml may reach outside it. */
export async function discover(given: string, confined: boolean): Promise<Discovery> {
  const root = rootOf(given);
  const problems: Problem[] = [];
  const places = [root];
  const list = (place: string): string[] =>
    isFolder(place) ? filesBelow(place, (problem) => problems.push(problem)) : [place];
  let files = list(root);

  function filesAt(place: string): string[] {
    if (!places.some((known) => isInside(known, place))) {
      if (confined) throw new UserError(`${CONFIG_NAME} lists a path outside the uploaded folder.`);
      if (realPathOf(place) === null) return [];
      places.push(place);
      files = [...new Set([...files, ...list(place)])].sort();
    }
    return isFolder(place) ? sliceBelow(files, place) : files.filter((file) => file === place);
  }

  function layerIn(config: Config, options: Labelling, bases: readonly string[]): Layer {
    const join = withTables(options.join, (table) => joinedFile(table, config.folder, confined ? root : null));
    return layerOf({ ...options, join }, bases, config.file);
  }

  /** Of `among` alone, when that is given. */
  function listedBy(config: Config, outer: readonly Layer[], among?: readonly string[]): Map<string, Listing> {
    const listed = new Map<string, Listing>();
    for (const entry of config.imports.length > 0 ? config.imports : [{ path: ".", set: {}, map: {}, pattern: [] }]) {
      const literal = realPathOf(path.resolve(config.folder, entry.path)) !== null;
      const { base, glob } = literal ? { base: entry.path, glob: "" } : picomatch.scan(entry.path, { unescape: true });
      const place = path.resolve(config.folder, base);
      const matches = glob ? picomatch([glob, `${glob.replace(/\/$/, "")}/**`], { dot: true }) : () => true;
      const there = among?.filter((file) => isListedIn(place, file)) ?? filesAt(place);
      const matched = there.filter((file) => matches(relativePath(place, file)));
      if (matched.length === 0) {
        if (among) continue;
        problems.push({
          severity: "warning",
          file: config.file,
          line: null,
          message: `nothing matches "${entry.path}"`,
        });
      }
      const below = isFolder(place) ? place : path.dirname(place);
      const top = layerIn(config, config, [config.folder, below]);
      const own = layerIn(config, entry, [below, config.folder]);
      const shared = new Map<Listing | undefined, Listing>();
      for (const file of matched) {
        const earlier = listed.get(file);
        const listing = getOrSet(shared, earlier, () => {
          const inner = earlier?.layers.slice(0, earlier.layers.length - outer.length) ?? [top];
          return { layers: [...inner, own, ...outer], explicit: false };
        });
        listed.set(file, file === place ? { ...listing, explicit: true } : listing);
      }
    }
    return listed;
  }

  /** Where a skillalign.yaml has had its say. Null for a file that it leaves out. */
  const configured = new Map<string, Listing | null>();
  function listingOf(file: string): Listing | null {
    if (configured.has(file)) return configured.get(file)!;
    return isInside(root, file) ? { layers: NO_LAYERS, explicit: file === root } : null;
  }
  const isConfig = (file: string): boolean => path.basename(file) === CONFIG_NAME && !layoutOf(files).isWork(file);
  const configs = await Promise.all(files.filter(isConfig).map(readConfig));
  const applied: Config[] = [];
  // A part of a study has the labels that it has in the whole, or importing it again would take them away.
  const nearby = confined ? [] : await configsNear(root);
  for (const config of nearby) {
    const among = [...nearby.map(({ file }) => file), ...files];
    const listed = listedBy(config, configured.get(config.file)?.layers ?? NO_LAYERS, among);
    if (files.some((file) => listed.has(file))) applied.push(config);
    for (const [file, listing] of listed) {
      configured.set(file, file === root ? { ...listing, explicit: true } : listing);
    }
  }
  // A folder's own file decides what is imported from it, so outer folders go first.
  for (const config of configs.toSorted((left, right) => left.folder.length - right.folder.length)) {
    const outer = listingOf(config.file);
    if (!outer) continue;
    applied.push(config);
    for (const file of sliceBelow(files, config.folder)) configured.set(file, null);
    for (const [file, listing] of listedBy(config, outer.layers)) configured.set(file, listing);
  }

  function* foundAs(isLog: boolean): Generator<Found> {
    for (const file of files) {
      const listing = listingOf(file);
      if (listing && (listing.explicit || mayBeLog(file, files)) === isLog) {
        yield { path: file, layers: listing.layers, explicit: listing.explicit };
      }
    }
  }
  return {
    root,
    places,
    files,
    problems,
    experiment: experimentOf(applied.filter((config) => config.folder === root || nearby.includes(config))),
    nearbyExperiment: experimentOf(nearby),
    settings: applied.map((config) => ({ file: config.file, settings: settingsFrom(config) })).reverse(),
    confined,
    found: () => foundAs(true),
    others: () => foundAs(false),
  };
}
