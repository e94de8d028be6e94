import path from "node:path";
import { openDatabase } from "@/lib/db/database";
import { listExperiments } from "@/lib/db/experiments";
import { originsUnder } from "@/lib/db/origins";
import { discover } from "@/lib/import/discover";
import { isInside } from "@/lib/import/files/walk";
import { withoutExtension } from "@/lib/import/labels/pattern";
import { experimentNameFrom, freeName } from "@/lib/study/experiment-name";
import { anchorsAmong, arrivalsOf } from "./arrivals";
import { memoryOf } from "./plan-import";
import { recognise, type Memory } from "./recognise";

/**
 * The experiment that `view PATH` shows when none is named: that of its skillalign.yaml, the one that has these logs
 * under this or another path, or else a new one. Other logs in a folder of the same name are another study.
 */
export async function experimentToView(location: string, paths: readonly string[]): Promise<string> {
  const discoveries = await Promise.all(paths.map((each) => discover(each, false)));
  const configured = discoveries.find((each) => each.experiment)?.experiment;
  if (configured) return configured;

  const originOf = originsUnder(location, "");
  const roots = discoveries.map(({ root }) => originOf(root));
  const experiments = await listExperiments(await openDatabase(location, { create: true }));
  const memories = new Map<string, Memory>();
  for (const experiment of experiments) memories.set(experiment.name, await memoryOf(location, experiment));
  const holding = [...memories]
    .flatMap(([name, { imports }]) => imports.map((row) => ({ name, ...row })))
    .filter((row) => roots.some((root) => isInside(row.path, root)))
    .sort((left, right) => right.path.length - left.path.length || +right.importedAt - +left.importedAt);
  if (holding[0]) return holding[0].name;

  const arrivals = anchorsAmong(discoveries.flatMap((each) => arrivalsOf(each.found(), each.files, originOf)));
  const root = discoveries[0]!.root;
  const own = experimentNameFrom(withoutExtension(path.basename(root)));
  for (const [name, memory] of memories) {
    const { moves, copies } = await recognise(arrivals, memory);
    const places = new Set([...moves.values(), ...copies.keys(), ...memory.logs.keys()]);
    const known = arrivals.filter(({ origin }) => places.has(origin)).length;
    // Two studies may share a baseline, so it takes most of the experiment's logs, and most of those that are here.
    if (known * 2 > memory.logs.size && (known * 2 > arrivals.length || name === own)) return name;
  }
  const isTaken = (name: string): boolean => (memories.get(name)?.logs.size ?? 0) > 0;
  return isTaken(own) ? freeName(experimentNameFrom(`${path.basename(path.dirname(root))}-${own}`), isTaken) : own;
}
