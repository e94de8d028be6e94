// Single reruns vary widely, so chance is their average. In a public sweep of one skill
// (github.com/geoffsdesk/gke-upgrades-skill), six runs of `none` break 20 to 45 of 348 checks from one iteration to the
// next.
import { compareFactors, differingFactors, factorsKey, onlyFactors } from "@/lib/study/condition";
import { NONE } from "@/lib/study/interfaces";
import type { Outcomes, Study } from "@/lib/study/study";
import type { Block } from "../blocks";

/** Factors that say which skills were given, and so mean nothing to a run without any. */
const ABOUT_SKILLS = /^(?:iteration|variant|source|library_size|skills?(?:[_.-].*)?)$/i;

export interface BareRuns {
  /** Empty, or two or more in order. */
  runs: Outcomes[];
  /** The factors that tell them apart. */
  across: string[];
}

/**
 * The runs without skills that differ from a block's baseline only in which skills the others were given, as when an
 * author runs `none` again in each iteration. Like a baseline, they are never filtered out.
 */
export function bareRuns({ conditions }: Study, { baseline, benchmark }: Block): BareRuns {
  const settingOf = ({ condition }: Outcomes): string =>
    factorsKey(onlyFactors(condition, (name) => name !== "interface" && !ABOUT_SKILLS.test(name)));
  const wanted = baseline && settingOf(baseline.outcomes);
  const runs = conditions
    .filter((each) => each.benchmark === benchmark && each.condition.interface === NONE && settingOf(each) === wanted)
    .sort((left, right) => compareFactors(left.condition, right.condition));
  const across = differingFactors(runs.map(({ condition }) => condition));
  return { runs: runs.length > 1 ? runs : [], across };
}
