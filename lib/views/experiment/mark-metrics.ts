import { behaviourColumn } from "@/lib/analysis/behaviours/sightings";
import { BEHAVIOUR_PREFIX, GENERAL_BEHAVIOURS, isOwn, markMetric, TAG_PREFIX } from "@/lib/study/behaviour";
import { metricsListed } from "@/lib/study/metric-list";
import { findNamed, noSuch, requireNamed } from "@/lib/study/names";
import type { Outcomes, Study } from "@/lib/study/study";
import { UserError } from "@/lib/system/errors";
import type { Experiment } from "./open";
import { anyTrajectory, loadSeen } from "./sightings";
import { distinctTags, peoplesTags } from "./tags";

interface MarkColumns {
  name: string;
  columnOf(outcomes: Outcomes): Float64Array;
}

async function behaviourColumns(experiment: Experiment, study: Study, typed: string): Promise<MarkColumns> {
  if (!(await anyTrajectory(experiment))) throw new UserError("Behaviours need trajectories, and the logs have none.");
  const conditions = study.conditions.map((outcomes) => ({ outcomes }));
  const seen = await loadSeen(experiment, study, conditions, isOwn(typed) ? "all" : "mined");
  const names = new Set([
    ...study.ownBehaviours.map(({ name }) => name),
    ...GENERAL_BEHAVIOURS,
    ...[...seen.values()].flatMap(({ firsts }) => [...firsts.keys()]),
  ]);
  const choices = Array.from(names, (name) => ({ name }));
  const { name } = requireNamed("behaviour", choices, typed);
  return { name: BEHAVIOUR_PREFIX + name, columnOf: (outcomes) => behaviourColumn(seen.get(outcomes)!, name) };
}

async function tagColumns(experiment: Experiment, typed: string): Promise<MarkColumns> {
  const [tag, tags] = [typed.trim().toLowerCase(), await peoplesTags(experiment)];
  if (!distinctTags(tags).includes(tag)) throw noSuch("tag that a person gave named", typed, distinctTags(tags));
  return {
    name: TAG_PREFIX + tag,
    columnOf: ({ episodeId }) => episodeId.map((id) => Number(tags.get(id)?.includes(tag) ?? false)),
  };
}

/** Of the outcome and the lists of columns, the names that stand for a behaviour or a tag. */
export function markNames(study: Study, outcome: string | undefined, columns: unknown): string[] {
  const lists = [columns].flat().filter((list) => typeof list === "string");
  const names = [outcome?.trim() ?? [], metricsListed(study.metrics, lists)].flat();
  return [...new Set(names)].filter((name) => markMetric(name) && !findNamed(study.metrics, name));
}

/** The study with a 0 or 1 metric for each of these behaviours and tags, which any analysis can then use. */
export async function withMarks(experiment: Experiment, study: Study, names: readonly string[]): Promise<Study> {
  const marks = new Map<string, MarkColumns["columnOf"]>();
  for (const typed of names) {
    const { name, columnOf } = typed.startsWith(TAG_PREFIX)
      ? await tagColumns(experiment, typed.slice(TAG_PREFIX.length))
      : await behaviourColumns(experiment, study, typed.slice(BEHAVIOUR_PREFIX.length));
    marks.set(name, columnOf);
  }
  return {
    ...study,
    metrics: [...study.metrics, ...Array.from(marks.keys(), (name) => markMetric(name)!)],
    conditions: study.conditions.map((outcomes) => ({
      ...outcomes,
      metrics: new Map([...outcomes.metrics, ...Array.from(marks, ([name, of]) => [name, of(outcomes)] as const)]),
    })),
  };
}
