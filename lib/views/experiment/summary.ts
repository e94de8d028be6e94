import { comparableFactors, defaultBaseline, defaultCompare } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { sum } from "@/lib/stats/sample";
import { BEHAVIOUR_PREFIX, markMetric, TAG_PREFIX } from "@/lib/study/behaviour";
import type { Condition } from "@/lib/study/condition";
import type { Attribute, Factor } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import type { DisplayNames } from "@/lib/text/condition";
import { lackingPages } from "./lacking";
import { storedNames } from "./names";
import { loadStudy } from "./study";
import { distinctTags, peoplesTags } from "./tags";

/** An attribute with more values than this is too long a list to choose from. */
const MOST_CHOICES = 60;

/** What the shell needs on every page of an experiment. */
export interface ExperimentSummary {
  name: string;
  version: number;
  simulated: boolean;
  episodes: number;
  conditions: Condition[];
  factors: Factor[];
  names: DisplayNames;
  /** Those with a few values. */
  attributes: Attribute[];
  /** With the user's own behaviours, and the tags. */
  metrics: Metric[];
  /** The factors that can be compared, each with its usual baseline. The first is compared unless the address says. */
  comparisons: { factor: string; baseline: string }[];
  /** For each page that the data cannot fill, what it lacks. */
  lacking: Record<string, string>;
}

export async function summaryView(experiment: Experiment): Promise<ExperimentSummary> {
  const study = await loadStudy(experiment);
  const marks = [
    ...study.ownBehaviours.map(({ name }) => BEHAVIOUR_PREFIX + name),
    ...distinctTags(await peoplesTags(experiment))
      .slice(0, MOST_CHOICES)
      .map((tag) => TAG_PREFIX + tag),
  ];
  return {
    name: experiment.name,
    version: experiment.version,
    simulated: study.simulated,
    episodes: sum(study.conditions.map(({ reward }) => reward.length)),
    conditions: study.conditions.map(({ condition }) => condition),
    factors: study.factors,
    names: await storedNames(experiment),
    attributes: study.attributes.filter(({ values }) => values.length > 1 && values.length <= MOST_CHOICES),
    metrics: [...study.metrics, ...marks.map((name) => markMetric(name)!)],
    lacking: await lackingPages(experiment, study),
    comparisons: [...new Set([defaultCompare(study), ...comparableFactors(study)])].map((factor) => ({
      factor: factor.name,
      baseline: defaultBaseline(factor),
    })),
  };
}
