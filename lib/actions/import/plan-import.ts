// Works out what an import is of, and under which options, without writing anything.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { openDatabase } from "@/lib/db/database";
import { engineOf } from "@/lib/db/engine";
import { listExperiments, type Experiment } from "@/lib/db/experiments";
import { knownImports, type ImportRow } from "@/lib/db/imports";
import { knownLogs } from "@/lib/db/logs";
import { filesAt, originsUnder } from "@/lib/db/origins";
import { discover, type Discovery, type Found } from "@/lib/import/discover";
import { isInside, realPathOf } from "@/lib/import/files/walk";
import type { FieldOptions } from "@/lib/import/labels/field-options";
import { labellingSchema, layerOf, type Labelling, type Layer } from "@/lib/import/labels/labelling";
import { withTables } from "@/lib/import/labels/shape-options";
import { arranged } from "@/lib/import/shapes/arrange";
import { joinedFile, storedJoin, withJoins } from "@/lib/import/shapes/join-files";
import type { Join } from "@/lib/import/shapes/join";
import { checkExperimentName } from "@/lib/study/experiment-name";
import { parseOptions } from "@/lib/study/parse-options";
import { getOrSet } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { arrivalsOf, filesOf, type Arrival } from "./arrivals";
import { recognise, type Memory, type Recognition } from "./recognise";
import { labellingIn, RememberedOptions } from "./remembered-options";

export interface ImportPath {
  path: string;
  labelling?: Partial<Labelling>;
  /**
   * A name to store in place of the path, for files in a temporary folder: importing under the same one again replaces
   * them. Nothing outside the path is then read.
   */
  origin?: string;
}

export interface ImportRequest {
  /** The database, which is created if there is something to import. */
  location: string;
  /** Defaults to the one that skillalign.yaml names, and then to `default`. */
  experiment?: string;
  paths: ImportPath[];
  /** Decisions about fields, which hold for the whole experiment from now on. */
  fields?: Partial<FieldOptions>;
  /** Logs may still be being written, or not exist yet. */
  growing?: boolean;
  /** Also delete the episodes of logs that are no longer under these paths. */
  prune?: boolean;
  /** Drop the options that earlier imports gave the logs under these paths. */
  forget?: boolean;
  /** For a watcher: the `imports` of its last report. Those that the user has deleted since are left alone. */
  watched?: string[];
}

export interface Source {
  /** The origin of what was asked for. */
  root: string;
  discovery: Discovery;
  originOf(path: string): string;
  /** A trial's result goes before the files that belong to it, which are then never opened on their own. */
  files: Arrival[];
  /** The import that a log is listed under. */
  holderOf(origin: string): ImportRow;
  /** The tables that its logs are joined to, which say afterwards what did not match. */
  joins: Join[];
}

export interface ImportPlan {
  name: string;
  before: Experiment | undefined;
  memory: Memory;
  recognition: Recognition;
  sources: Source[];
  remembered: RememberedOptions;
  /** Those whose options hold though they were not given now. */
  recalled: ImportRow[];
  /** The origins of the watched imports that the user has deleted. */
  dropped: string[];
  /** Only for a preview: it reads the first `records` of each log, and keeps this share of them. */
  sample?: { records: number; share: number };
}

export async function findExperiment(location: string, name: string): Promise<Experiment | undefined> {
  if (engineOf(location) === "sqlite" && !existsSync(location)) return undefined;
  return (await listExperiments(await openDatabase(location))).find((experiment) => experiment.name === name);
}

export async function memoryOf(location: string, experiment?: Experiment): Promise<Memory> {
  const folder = path.dirname(path.resolve(location));
  return {
    logs: experiment ? await knownLogs(experiment) : new Map(),
    imports: experiment ? await knownImports(experiment) : [],
    home: engineOf(location) === "sqlite" ? (realPathOf(folder) ?? folder) : null,
    fileAt: filesAt(location),
  };
}

type Asked = Pick<Source, "root" | "discovery" | "originOf"> & { options: Labelling };

const folderOf = (place: string): string => (statSync(place).isDirectory() ? place : path.dirname(place));
// A skillalign.yaml may list files outside the root, which its options reach all the same.
const inRoot = (root: string, origin: string): string => (isInside(root, origin) ? origin : root);

/** The files under a path with all the options that hold for each, and the imports that those come from. */
function labelled(
  { root, discovery, originOf }: Asked,
  remembered: RememberedOptions,
  memory: Memory,
): { arrivals: Arrival[]; rows: ImportRow[] } {
  const layers = new Map<ImportRow, Layer>();
  function layerFor(row: ImportRow): Layer {
    const place = isInside(root, row.path) ? discovery.root + row.path.slice(root.length) : memory.fileAt(row.path)!;
    const [base, options] = [folderOf(place), labellingIn(row)];
    const join = withTables(options.join, (table) =>
      joinedFile(table, base, discovery.confined ? discovery.root : null),
    );
    return layerOf({ ...options, join }, [base], "--set or --map");
  }
  const layersOver = (origin: string): Layer[] =>
    remembered.over(inRoot(root, origin)).map((row) => getOrSet(layers, row, () => layerFor(row)));
  function* withLayers(files: Iterable<Found>): Generator<Found> {
    // Neighbours mostly have the same layers, and then share one list of them.
    let last: readonly Layer[] = [];
    for (const file of files) {
      const own = [...file.layers, ...layersOver(originOf(file.path))];
      if (own.length !== last.length || own.some((layer, at) => layer !== last[at])) last = own;
      yield { path: file.path, layers: last, explicit: file.explicit };
    }
  }
  layersOver(root);
  const { places, problems, files } = discovery;
  const found = arranged(withLayers(discovery.found()), withLayers(discovery.others()), places, problems);
  return { arrivals: arrivalsOf(found, files, originOf), rows: [...layers.keys()] };
}

export async function planImport(request: ImportRequest): Promise<ImportPlan> {
  const { location, watched = [] } = request;
  const asked: Asked[] = [];
  for (const { path: given, labelling, origin } of request.paths) {
    const discovery = await discover(given, origin !== undefined);
    const originOf = originsUnder(location, discovery.root, origin);
    const options = parseOptions(labellingSchema, labelling ?? {});
    if (options.join) options.join = withTables(options.join, (table) => storedJoin(table, folderOf(discovery.root)));
    asked.push({ root: originOf(discovery.root), discovery, originOf, options });
  }
  const configured = (["experiment", "nearbyExperiment"] as const).flatMap((key) =>
    asked.map(({ discovery }) => discovery[key]),
  );
  const name = checkExperimentName(request.experiment ?? configured.find(Boolean) ?? "default");
  const before = await findExperiment(location, name);
  const memory = await memoryOf(location, before);
  // Unless a later import of a folder above has taken its logs over.
  const stands = (origin: string): boolean =>
    memory.imports.some((row) => row.path === origin || (isInside(row.path, origin) && !watched.includes(row.path)));
  const dropped = watched.filter((origin) => !stands(origin));

  function decide(recognition?: Recognition): RememberedOptions {
    const remembered = new RememberedOptions(memory, new Date());
    if (recognition) remembered.follow(recognition);
    if (request.forget) for (const { root } of asked) remembered.forget(root);
    // The first path to reach a log labels it.
    for (const { root, options } of asked.toReversed()) remembered.give(root, options);
    return remembered;
  }

  // Options say which files make one log, and a log that has moved brings options along.
  let remembered = decide();
  let listed = asked.map((each) => labelled(each, remembered, memory));
  const first = listed.flatMap(({ arrivals }) => arrivals);
  const recognition = await recognise(first, memory);
  if (recognition.moves.size + recognition.copies.size > 0) {
    remembered = decide(recognition);
    listed = asked.map((each) => labelled(each, remembered, memory));
    const hashes = new Map(first.map((each) => [String(filesOf(each)), each.read]));
    for (const { arrivals } of listed) for (const each of arrivals) each.read = hashes.get(String(filesOf(each)));
  }

  const sources: Source[] = [];
  const [all, joins] = [listed.flatMap(({ arrivals }) => arrivals), new Map<string, Join>()];
  for (const [index, { root, discovery, originOf }] of asked.entries()) {
    const files = listed[index]!.arrivals.filter(
      ({ origin }) => memory.logs.has(origin) || !dropped.some((each) => isInside(each, inRoot(root, origin))),
    );
    const holderOf = (origin: string): ImportRow => remembered.holderOf(inRoot(root, origin), root);
    sources.push({ root, discovery, originOf, holderOf, ...(await withJoins(files, all, joins)) });
  }
  const used = new Set(listed.flatMap(({ rows }) => rows));
  const above =
    request.forget && [...used].find((row) => asked.some(({ root }) => root !== row.path && isInside(row.path, root)));
  if (above) {
    throw new UserError(`These logs have options that were given for ${above.path}. Import that with --forget.`);
  }
  const isGiven = (row: ImportRow): boolean =>
    asked.some(({ root, options }) => root === row.path && JSON.stringify(options) === row.options);
  const recalled = [...used].filter((row) => !isGiven(row));
  return { name, before, memory, recognition, sources, remembered, recalled, dropped };
}
