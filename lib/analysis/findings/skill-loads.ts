import { kindOf } from "@/lib/study/behaviour";
import type { Finding } from "@/lib/study/finding";
import { isStandard, NONE } from "@/lib/study/interfaces";
import { blockLink } from "@/lib/study/links";
import type { Study } from "@/lib/study/study";
import { counted, formatNumber, quoted, shortList } from "@/lib/text/format";
import type { Seen } from "../behaviours/sightings";
import { ANY_SKILL, skillCounts } from "../behaviours/skill-use";
import type { Block } from "../blocks";
import type { Cells } from "../cells";

/** Beyond this many, a library is expected to hold skills that no task needs. */
const FEW_SKILLS = 5;

const namesSkill = ({ condition }: Cells): boolean => /skill/i.test(condition.interface);

// The context of an agent that loads skills on demand may be their list.
const isInjected = (cells: Cells): boolean =>
  isStandard(cells.condition.interface) ||
  (!namesSkill(cells) && (cells.outcomes.metrics.get("context_tokens")?.some((tokens) => tokens > 0) ?? false));

/** The members in which it matters whether a skill was loaded: one that is put into the context needs no loading. */
export function membersToWatch({ members }: Block): Cells[] {
  return members.filter((cells) => cells.condition.interface === NONE || !isInjected(cells));
}

function findingsOf(study: Study, block: Block, cells: Cells, seen: Seen): Finding[] {
  const [any, ...skills] = skillCounts(study, cells, seen);
  if (!any) return [];
  const name = quoted(cells.compared);
  const share = `${formatNumber(any.loaded)} of ${counted(any.episodes, "episode")}`;
  const use = { label: "Skills in use", ...blockLink("skills", block.factors) };
  if (cells.condition.interface === NONE) {
    if (any.loaded === 0) return [];
    const which = skills.filter(({ loaded }) => loaded > 0).map(({ skill }) => skill!);
    const query = { view: "episodes", behaviour: ANY_SKILL, interface: cells.compared };
    return [
      {
        kind: "baseline-read-skill",
        tone: "warn",
        headline: `${name} read a skill in ${share}.`,
        detail: `It is meant to run without skills, so a difference from it may understate their effect.${which.length > 0 ? ` It read ${shortList(which)}.` : ""}`,
        evidence: [{ label: "These episodes", ...blockLink("tasks", block.factors, query) }],
      },
    ];
  }
  const callsTools = [...seen.get(cells.outcomes)!.firsts.keys()].some((each) => kindOf(each)?.[0] === "tool");
  const warning = (headline: string, detail: string): Finding[] => [
    { kind: "skill-never-loaded", tone: "warn", headline, detail, evidence: [use] },
  ];
  if (any.loaded === 0) {
    if (!callsTools || !(any.offered || namesSkill(cells))) return [];
    return warning(
      `${name} loaded a skill in ${share}.`,
      "No trajectory calls a skill or reads a SKILL.md. Unless the harness put the text into the prompt, the skill did not cause any difference.",
    );
  }
  const idle = skills.filter(({ loaded }) => loaded === 0).map(({ skill }) => skill!);
  if (idle.length === 0 || skills.length > FEW_SKILLS) return [];
  return warning(`${name} never loaded ${shortList(idle.map(quoted))}.`, `It loaded another skill in ${share}.`);
}

/** Signs that a block did not test what it was meant to. `seen` must have its `membersToWatch`. */
export function skillLoadFindings(study: Study, block: Block, seen: Seen): Finding[] {
  return membersToWatch(block).flatMap((cells) => findingsOf(study, block, cells, seen));
}
