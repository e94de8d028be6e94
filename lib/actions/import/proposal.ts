// For files that were not recognised, the options that would import them. Nothing is ever imported by this guess.
import { statSync } from "node:fs";
import path from "node:path";
import type { Found } from "@/lib/import/discover";
import { isInside, placesAbove } from "@/lib/import/files/walk";
import { labellingSchema, type Labelling } from "@/lib/import/labels/labelling";
import { withOptions } from "@/lib/import/labels/merge-options";
import { tablesIn } from "@/lib/import/labels/shape-options";
import type { Unread } from "@/lib/import/propose/kinds";
import { namesVerdict } from "@/lib/import/propose/names";
import { eachInOwnFolder, MOST_TABLES } from "@/lib/import/propose/joins";
import { readingsOf, type Reading } from "@/lib/import/propose/readings";
import { foldName } from "@/lib/study/names";
import { isUserError } from "@/lib/system/errors";
import type { RewardChoice } from "@/lib/text/proposal";
import { sessionFolder, type Leftovers } from "./leftovers";
import type { ImportPath, ImportRequest } from "./plan-import";
import { previewSample } from "./preview";
import type { ImportReport } from "./report";

export interface Proposal {
  kind: "options";
  /** The paths as they were given, or those below them that hold the files when others were recognised. */
  paths: string[];
  isPart: boolean;
  /** With those that were given. */
  labelling: Labelling;
  /** For `--factor`, without those that were given. */
  factors: string[];
  reward: RewardChoice;
  /** The lists and files that look like a part of the same results, and are not read. */
  leftOut: string[];
  /** Of a real import with these options, into a throwaway database. */
  report: ImportReport;
}

/** A table with a column for each condition, which no option can read. */
export interface WideTable {
  kind: "wide";
  file: string;
  columns: string[];
}

const READINGS_PREVIEWED = 3;
const MOST_PATHS = 50;

/** A file with the highest path above it that holds no log, so that options for that path reach none. */
type Placed = Unread & { place: string; source: number };

function placer(leftovers: readonly Leftovers[], whole: boolean): (pick: (each: Leftovers) => Found[]) => Placed[] {
  const taken = new Set(
    whole ? [] : leftovers.flatMap(({ logs }) => logs.flatMap((log) => [...placesAbove(log.path)])),
  );
  return (pick) =>
    leftovers.flatMap((each, source) =>
      pick(each).flatMap((file): Placed[] => {
        const place = [...placesAbove(file.path)].findLast((above) => isInside(each.root, above) && !taken.has(above));
        return place ? [{ ...file, source, place, base: place === file.path ? path.dirname(place) : place }] : [];
      }),
    );
}

async function proposalOf(
  request: ImportRequest,
  leftovers: readonly Leftovers[],
  reading: Reading,
  isPart: boolean,
): Promise<Proposal | null> {
  const asGiven = (file: string, source: number): string => {
    const [given, below] = [request.paths[source]!.path, path.relative(leftovers[source]!.root, file)];
    return below ? path.join(statSync(given).isDirectory() ? given : path.dirname(given), below) : given;
  };
  const files = reading.files as Placed[];
  const tables = files.filter((file) => tablesIn(reading.shape.join).includes(file.path));
  const given = labellingSchema.parse(request.paths[0]!.labelling ?? {});
  const others = leftovers.flatMap((each) => each.others.map((file) => file.path));
  const sessions = reading.hasTranscript ? null : sessionFolder(files, others);
  const proposed = labellingSchema.parse({
    ...reading.shape,
    ...(tables.length > 0 && { join: tables.map((table) => asGiven(table.path, table.source)) }),
    ...(reading.hasSteps && !given.rows && { rows: "steps" }),
    map: reading.map,
    set: sessions ? { trajectory_file: sessions } : {},
  });
  // A pattern is matched below the path that it was given for.
  const labelling = withOptions(isPart ? { ...given, pattern: [] } : given, proposed);
  if (JSON.stringify(labelling) === JSON.stringify(given)) return null;
  const paths = isPart
    ? [...new Set(files.filter((file) => !tables.includes(file)).map(({ place, source }) => asGiven(place, source)))]
    : request.paths.map((each) => each.path);
  if (paths.length > MOST_PATHS && isPart) return null;

  const used = { ...labelling, ...(tables.length > 0 && { join: reading.shape.join }) };
  const asked = paths.map((each, at): ImportPath => ({
    ...(isPart ? {} : request.paths[at]),
    path: each,
    labelling: used,
  }));
  const decided = [request.fields?.factor ?? [], request.fields?.pool ?? []].flat().map(foldName);
  const factors = reading.factors.filter((name) => !decided.includes(foldName(name)));
  const fields = { ...request.fields, factor: [...(request.fields?.factor ?? []), ...factors] };
  try {
    const report = await previewSample({ ...request, fields, paths: asked, growing: false, prune: false });
    const isScored = report.conditions.some(({ reward }) => reward !== null);
    // Each mean would be 0 or 1.
    const isByOutcome = report.conditions.some(({ condition }) =>
      Object.values(condition).map(String).some(namesVerdict),
    );
    if (!isScored || isByOutcome || report.rejected > report.episodes) return null;
    return {
      kind: "options",
      paths,
      isPart,
      labelling,
      factors,
      reward: reading.reward!,
      leftOut: reading.leftOut,
      report,
    };
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** `leftovers` has one item for each of the request's paths. Null when nothing in them looks like episodes. */
export async function proposeImport(
  request: ImportRequest,
  leftovers: readonly Leftovers[],
): Promise<Proposal | WideTable | null> {
  if (leftovers.every(({ unread }) => unread.length === 0)) return null;
  const logs = leftovers.flatMap((each) => each.logs);
  // A lone table that was recognised, or one in each folder, may be the grades of the transcripts that were not.
  const mayBeGrades = logs.length > 0 && logs.length <= MOST_TABLES && eachInOwnFolder(logs);
  for (const whole of mayBeGrades ? [true, false] : [logs.length === 0]) {
    // All of an upload has the same options.
    if (!whole && request.paths.some(({ origin }) => origin !== undefined)) break;
    const placed = placer(leftovers, whole);
    const readings = await readingsOf(
      placed(({ unread }) => unread),
      placed(({ others }) => others),
      whole ? placed((each) => each.logs) : [],
    );
    const fitting = readings.filter(({ shape, task, reward, wide }) => {
      if (whole) return logs.every((log) => tablesIn(shape.join).includes(log.path));
      // Beside logs, a table of something else is likelier than more logs.
      return task > 1 && (reward?.plain || wide.length > 0);
    });
    for (const reading of fitting.slice(0, READINGS_PREVIEWED)) {
      if (reading.wide.length > 0) {
        return { kind: "wide", file: path.basename(reading.files[0]!.path), columns: reading.wide };
      }
      const proposal = await proposalOf(request, leftovers, reading, !whole);
      if (proposal) return proposal;
    }
  }
  return null;
}
