import { compareNames } from "@/lib/study/interfaces";
import type { Outcomes } from "@/lib/study/study";
import type { Block } from "../blocks";
import type { BareRuns } from "./reruns";
import { rerunShare, type Tallies, type Tally } from "./tallies";

/** One check of one task, under each condition. */
export interface CheckLine {
  task: number;
  name: string;
  /** For each of the matrix's `conditions`; undefined where it was not graded on this check. */
  tallies: (Tally | undefined)[];
  /** What every episode of the block did. Null if they differ, or only one of several members was graded on it. */
  everyone: "passes" | "fails" | null;
}

/** A block's checks by its conditions. A check is known by its task and its exact name. */
export interface CheckMatrix {
  /** The block's members, and then the reruns that are not among them. The numbers below are places in this list. */
  conditions: Outcomes[];
  baseline: number | null;
  /** What shows chance alone: the baseline if it was repeated, or several runs without skills, or nothing. */
  reruns: number[];
  /** The factors that tell those runs apart, when they are several. */
  rerunAcross: string[];
  /** By task and name. */
  lines: CheckLine[];
}

function everyoneOf(members: readonly (Tally | undefined)[]): CheckLine["everyone"] {
  const graded = members.filter((tally) => tally !== undefined);
  if (graded.length < Math.min(2, members.length)) return null;
  if (graded.every(({ failing }) => failing === null)) return "passes";
  return graded.every(({ passing }) => passing === null) ? "fails" : null;
}

/** Whichever repeats more of the baseline's checks, and the baseline itself when it does as well. */
function chooseReruns(lines: readonly CheckLine[], baseline: number, bare: number[]): number[] {
  const graded = lines.filter(({ tallies }) => tallies[baseline]);
  const covered = (runs: number[]): number =>
    graded.filter(({ tallies }) => rerunShare(runs.map((run) => tallies[run])) !== null).length;
  const own = covered([baseline]);
  if (bare.length > 0 && covered(bare) > own) return bare;
  return own > 0 ? [baseline] : [];
}

/** The checks that any member of a block has on one task. `all` has the tallies of the members, and then of the reruns. */
export function linesOn(task: number, all: readonly Tallies[], members: number): CheckLine[] {
  const cells = all.map((tallies) => tallies.get(task));
  const names = new Set<string>();
  for (const cell of cells.slice(0, members)) for (const name of cell?.keys() ?? []) names.add(name);
  return [...names].sort(compareNames).map((name) => {
    const tallies = cells.map((cell) => cell?.get(name));
    return { task, name, tallies, everyone: everyoneOf(tallies.slice(0, members)) };
  });
}

export function conditionsOf({ members }: Block, bare: BareRuns): Outcomes[] {
  return [...new Set([...members.map(({ outcomes }) => outcomes), ...bare.runs])];
}

export function checkMatrix(block: Block, bare: BareRuns, lines: CheckLine[]): CheckMatrix {
  const conditions = conditionsOf(block, bare);
  const baseline = block.baseline && conditions.indexOf(block.baseline.outcomes);
  const places = bare.runs.map((run) => conditions.indexOf(run));
  const reruns = baseline === null ? [] : chooseReruns(lines, baseline, places);
  return { conditions, baseline, reruns, rerunAcross: reruns.length > 1 ? bare.across : [], lines };
}
