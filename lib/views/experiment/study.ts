import { LRUCache } from "lru-cache";
import { select, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { readStudy } from "@/lib/db/study";
import type { SelectionOptions } from "@/lib/study/options";
import { perProcess } from "@/lib/system/per-process";
import { remember } from "./cache";
import { markNames, withMarks } from "./mark-metrics";
import { openExperiment } from "./open";

const studies = perProcess("studies", () => new LRUCache<string, Promise<unknown>>({ max: 4 }));

/** Read once for each change to the experiment's outcomes. */
export function loadStudy(experiment: Experiment): ReturnType<typeof readStudy> {
  const prefix = JSON.stringify([experiment.db.location, experiment.id]);
  const key = prefix + experiment.studyVersion;
  for (const other of [...studies.keys()]) if (other !== key && other.startsWith(prefix)) studies.delete(other);
  return remember(studies, key, () => readStudy(experiment));
}

/** Loads the named experiment, or the only one, ahead of its first page. */
export async function preloadStudy(location: string, name?: string): Promise<void> {
  await loadStudy(await openExperiment(location, name));
}

const marked = perProcess("marked-studies", () => new LRUCache<string, Promise<unknown>>({ max: 2 }));

/** Call it once for a request, and pass the selection on. Its metric and its `columns` may be behaviours and tags. */
export async function loadSelection(
  experiment: Experiment,
  options: SelectionOptions,
  { columns }: { columns?: unknown } = {},
): Promise<Selection> {
  const study = await loadStudy(experiment);
  const names = markNames(study, options.metric, columns);
  if (names.length === 0) return select(study, options);
  const key = JSON.stringify([experiment.db.location, experiment.id, experiment.version, names]);
  return select(await remember(marked, key, () => withMarks(experiment, study, names)), options);
}
