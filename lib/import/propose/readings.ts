// Tries the ways in which some files could hold episodes, and ranks them.
import path from "node:path";
import { getOrSet } from "@/lib/system/collections";
import {
  combines,
  labellingSchema,
  layerOf,
  relativePath,
  rulesFor,
  type Labelling,
  type Layer,
} from "../labels/labelling";
import { arranged } from "../shapes/arrange";
import { ruled } from "../to-episode";
import { spread, type Row } from "./columns";
import { guessFields, type FieldGuess } from "./fields";
import { joined } from "./joins";
import { kindsOf, type Unread } from "./kinds";
import { rowsOf } from "./look";
import { partsPattern, runsPattern, samplesPattern, taskPattern, type Named } from "./patterns";
import { listsLeftOut, recordPaths } from "./record-paths";

/** One way to read some files. */
export interface Reading extends Omit<FieldGuess, "task"> {
  shape: Pick<Partial<Labelling>, "pattern" | "records" | "join">;
  files: Unread[];
  /** How sure the task id is, from 0 to 3. */
  task: number;
  rows: number;
  /** The lists and files that look like a part of the same results, and that it does not read. */
  leftOut: string[];
}

const [FILES_SAMPLED, ROWS_SAMPLED] = [40, 4000];

async function readingOf(files: readonly Unread[], shape: Reading["shape"], single = false): Promise<Reading[]> {
  const layers = new Map<string, Layer>();
  const layerAt = (base: string): Layer =>
    getOrSet(layers, base, () => layerOf(labellingSchema.parse(shape), [base], "the proposal"));
  const layered = files.map((file) => ({ ...file, layers: [...file.layers, layerAt(file.base)] }));
  const matched = shape.pattern
    ? arranged(
        layered.filter((file) => layerAt(file.base).match(file.path)),
        [],
        [...new Set(files.map(({ base }) => base))],
      )
    : layered;
  const anchors = matched.filter(({ path: file, layers }) => (layers.at(-1)!.shape.parts?.[0]!.file ?? file) === file);
  const sampled = spread(anchors, FILES_SAMPLED);
  const rows: Row[] = [];
  for (const file of sampled) {
    const some = await rowsOf(file, ROWS_SAMPLED / sampled.length);
    rows.push(...some.map((row) => (single ? { ...row, run: path.dirname(row.run) } : row)));
  }
  if (rows.length === 0) return [];

  const { rules } = rulesFor(sampled[0]!.path, sampled[0]!.layers);
  // A mapped path that no record has was a slip, and is open to a proposal.
  const given = Object.entries(rules).flatMap(([field, rule]) =>
    rows.some(({ value }) => ruled(rule!, { native: value }) !== undefined) ? field : [],
  );
  const guess = guessFields(rows, new Set(given));
  const isPlain = guess.task === "plain" || given.includes("task_id");
  const task = isPlain
    ? shape.pattern && single && !matched.some((file) => file.layers.at(-1)!.shape.parts)
      ? 2
      : 3
    : guess.task
      ? 1
      : 0;
  const asked = given.includes("reward") && rules.reward && "path" in rules.reward && rules.reward.path;
  const reward = asked
    ? {
        path: asked,
        of: guess.hasSteps || combines(rules.reward) ? ("steps" as const) : ("field" as const),
        plain: true,
        others: [],
      }
    : guess.reward;
  // One record is a summary or a config.
  return rows.length > 1
    ? [
        {
          ...guess,
          wide: single ? [] : guess.wide,
          reward,
          shape,
          files: matched,
          task,
          rows: rows.length,
          leftOut: [],
        },
      ]
    : [];
}

const depthOf = ({ shape }: Reading): number => shape.records?.split(".").length ?? 0;
const nameOf = (file: Unread, keys?: string[]): Named => ({ name: relativePath(file.base, file.path), keys });

/**
 * The likeliest first. `others` are files that are not named like logs, which may be parts, and `tables` are files that
 * were imported, which may hold the others' rewards.
 */
export async function readingsOf(
  files: readonly Unread[],
  others: readonly Unread[],
  tables: readonly Unread[],
): Promise<Reading[]> {
  const { kinds, keysOf } = await kindsOf(files);
  const given = files.flatMap(({ layers }) => layers);
  const [hasPattern, hasRecords] = [
    given.some(({ patterns }) => patterns.length > 0),
    given.some(({ shape }) => shape.records !== undefined),
  ];
  const readings: Reading[] = [];
  async function tryPattern(some: readonly Unread[], pattern: string | null, single: boolean): Promise<void> {
    if (pattern && !hasPattern) readings.push(...(await readingOf(some, { pattern: [pattern] }, single)));
  }
  async function tryRuns(some: readonly Unread[], shape: Reading["shape"], leftOut: string[] = []): Promise<void> {
    const [plain] = await readingOf(some, shape);
    // Lists that are read as one must not repeat each other's episodes.
    if (!plain || (plain.sharesCells && shape.records?.split(".").includes("*"))) return;
    // A file's own name would be the interface, though only its folder differs from the others'.
    const isUnnamed = !plain.hasInterface && new Set(some.map((file) => path.basename(file.path))).size === 1;
    // With a benchmark and a backend, an import takes such files for repeats.
    const isPooled = plain.needsRuns && "benchmark" in plain.map && "backend" in plain.map;
    const names = some.map((file) => nameOf(file));
    const pattern = !hasPattern && (isUnnamed || isPooled) && runsPattern(names, isPooled);
    const found = pattern ? await readingOf(some, { ...shape, pattern: [pattern] }) : [plain];
    readings.push(...found.map((reading) => ({ ...reading, leftOut })));
  }

  if (kinds.some(({ single }) => single)) {
    const all = [...files, ...others];
    await tryPattern(all, partsPattern(all.map((file) => nameOf(file, keysOf.get(file)))), true);
  }
  for (const { files: some, single, keyed, documents } of kinds.filter((kind) => kind.files.length > 0)) {
    const names = some.map((file) => nameOf(file));
    const byTask = hasPattern ? null : taskPattern(names);
    if (byTask && keyed && !hasRecords) {
      readings.push(...(await readingOf(some, { pattern: [byTask], records: "{task_id}" }, true)));
      continue;
    }
    if (single && !hasRecords) {
      // Each episode in a folder of its own would otherwise be a condition of its own.
      const isAlone = new Set(some.map((file) => path.dirname(file.path))).size === some.length;
      const isAskedFor = some[0]!.path.endsWith(".traj");
      await tryPattern(some, byTask, true);
      if (!isAlone && !isAskedFor) readings.push(...(await readingOf(some, {}, true)));
    } else {
      await tryPattern(some, samplesPattern(names), false);
      await tryRuns(some, {});
      // Each file may be the steps of one episode.
      const hasTasks = readings.some((each) => each.task === 3 && each.files[0]!.path === some[0]!.path);
      const steps = byTask && !hasTasks ? await readingOf(some, { pattern: [byTask] }) : [];
      readings.push(...steps.filter(({ hasSteps }) => hasSteps));
    }
    for (const records of hasRecords ? [] : recordPaths(documents)) {
      await tryRuns(some, { records }, listsLeftOut(documents, records));
    }
  }
  const graded = [...readings];
  graded.push(...(await readingOf(tables, {})));
  readings.push(...readings.flatMap((logs) => graded.flatMap((table) => joined(logs, table))));

  const merit = ({ task, reward, files: read, hasTranscript }: Reading): number =>
    task + (reward?.plain ? 3 : 0) + 2 * Math.min(1, read.length / files.length) + Number(hasTranscript) / 2;
  const transcripts = graded.filter(({ hasTranscript }) => hasTranscript).flatMap((each) => each.files);
  function withLeftOut(reading: Reading): Reading {
    const read = new Set(reading.files.map((file) => file.path));
    const unread = transcripts.filter((file) => !read.has(file.path)).map((file) => nameOf(file).name);
    return { ...reading, leftOut: [...reading.leftOut, ...new Set(unread)] };
  }
  return readings
    .map(withLeftOut)
    .filter(({ task, reward, wide }) => task > 0 && (reward !== null || wide.length > 0))
    .sort((left, right) => merit(right) - merit(left) || right.rows - left.rows || depthOf(right) - depthOf(left));
}
