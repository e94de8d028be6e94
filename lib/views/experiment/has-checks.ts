import { readExtras } from "@/lib/db/episodes";
import type { Outcomes } from "@/lib/study/study";
import type { Experiment } from "./open";

const EPISODES_TRIED = 400;

/** Looks at the first few episodes of each condition, since checks are stored compressed. */
export async function seemsChecked(experiment: Experiment, conditions: readonly Outcomes[]): Promise<boolean> {
  const each = Math.ceil(EPISODES_TRIED / conditions.length);
  const ids = conditions.flatMap(({ episodeId }) => [...episodeId.subarray(0, each)]);
  return [...(await readExtras(experiment, ids)).values()].some(({ checks }) => checks?.length);
}
