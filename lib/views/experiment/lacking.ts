import { axisChoices } from "@/lib/analysis/scaling";
import { comparableFactors } from "@/lib/analysis/selection";
import { listCards } from "@/lib/db/cards";
import type { Study } from "@/lib/study/study";
import { cached } from "./cache";
import { seemsChecked } from "./has-checks";
import type { Experiment } from "./open";
import { anyTrajectory } from "./sightings";

/** For each page that the experiment cannot fill, what it lacks. */
export function lackingPages(experiment: Experiment, study: Study): Promise<Record<string, string>> {
  return cached(experiment, ["lacking"], async () => {
    const varying = comparableFactors(study).filter(({ name, values }) => name !== "interface" || values.length > 1);
    const stepped = await anyTrajectory(experiment);
    const lacks = {
      cost: study.metrics.every(({ kind, percent }) => kind === "reward" || percent) && "The logs report no cost",
      scaling: axisChoices(study).length === 0 && "No factor with an order was varied",
      transfer: varying.length === 0 && "There is only one condition",
      checks: !(await seemsChecked(experiment, study.conditions)) && "The logs hold no checks",
      behaviours: !stepped && "The logs hold no trajectories",
      policy: !varying.some(({ name }) => name === "interface") && "There is only one interface",
      skills: !stepped && (await listCards(experiment)).length === 0 && "There are no skill cards or trajectories",
    };
    return Object.fromEntries(Object.entries(lacks).filter((entry): entry is [string, string] => entry[1] !== false));
  });
}
