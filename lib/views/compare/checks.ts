import type { Check } from "@/lib/study/episode";
import { getOrSet } from "@/lib/system/collections";
import { counted, formatList, formatNumber } from "@/lib/text/format";
import { quote, withoutFrames } from "@/lib/trajectory/divergence";

export type CheckResult = Omit<Check, "name">;

export interface CheckRow {
  name: string;
  /** For each episode; null where it was not graded on this check. */
  results: (CheckResult | null)[];
}

export interface ComparedChecks {
  /** Failures come first. Where only one episode has checks, these are the ones that it failed. */
  differing: CheckRow[];
  agreeing: CheckRow[];
}

const NAME_LENGTH = 160;
const EVIDENCE_LENGTH = 200;

const has = ({ results }: CheckRow, passed: boolean): boolean => results.some((result) => result?.passed === passed);
const flips = (row: CheckRow): boolean => has(row, true) && has(row, false);

export function describeCheck(result: CheckResult | null): string {
  return result === null ? "Not graded" : result.passed ? "Passed" : "Failed";
}

/** Checks pair by name, and those that share a name in their order. */
export function compareChecks(lists: readonly (readonly Check[])[]): ComparedChecks {
  const rows = new Map<string, CheckRow>();
  lists.forEach((checks, episode) => {
    const seen = new Map<string, number>();
    for (const { name, ...result } of checks) {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const row = getOrSet(rows, `${seen.get(name)} ${name}`, () => ({ name, results: lists.map(() => null) }));
      row.results[episode] = result;
    }
  });
  const graded = lists.filter((checks) => checks.length > 0).length;
  const differs = (row: CheckRow): boolean =>
    graded === 1 ? has(row, false) : flips(row) || row.results.filter(Boolean).length < graded;
  const rank = (row: CheckRow): number => (flips(row) ? 0 : has(row, false) ? 1 : 2);
  const all = [...rows.values()].sort((left, right) => rank(left) - rank(right));
  return { differing: all.filter(differs), agreeing: all.filter((row) => !differs(row)) };
}

/** Sentences on the checks of the first two episodes. `first` is the one whose failures are told first. */
export function describeChecks(
  { differing, agreeing }: ComparedChecks,
  names: readonly string[],
  first: number,
): string[] {
  const rows = [...differing, ...agreeing];
  const sides = [first, 1 - first];
  const count = (side: number): number => rows.filter(({ results }) => results[side]).length;
  const failures = (side: number, theirs: boolean | undefined, which: string): string[] => {
    const failed = rows.filter(
      ({ results }) => results[side]?.passed === false && results[1 - side]?.passed === theirs,
    );
    if (failed.length === 0) return [];
    const [evidence] = /\S.*/.exec(withoutFrames(failed[0]!.results[side]!.evidence ?? "")) ?? [];
    const example =
      quote(failed[0]!.name, NAME_LENGTH) + (evidence ? `, with ${quote(evidence, EVIDENCE_LENGTH)}` : "");
    return [
      `${names[side]} fails ${counted(failed.length, "check")}${which}${failed.length > 1 ? ". The first is" : ":"} ${example}.`,
    ];
  };
  if (names.length < 2 || count(0) + count(1) === 0) return [];
  const ungraded = sides.find((side) => count(side) === 0);
  if (ungraded !== undefined) {
    return [`The log has no checks for ${names[ungraded]}.`, ...failures(1 - ungraded, undefined, "")];
  }

  const shared = rows.filter(({ results }) => results[0] && results[1]);
  const flipped = sides.flatMap((side) => failures(side, true, ` that ${names[1 - side]} passes`));
  if (shared.length === count(0) && shared.length === count(1)) {
    if (flipped.length > 0) return flipped;
    const passed = shared.filter(({ results }) => results[0]!.passed).length;
    return [`Both sides pass the same ${formatNumber(passed)} of ${counted(shared.length, "check")}.`];
  }
  const totals = formatList([0, 1].map((side) => `${formatNumber(count(side))} for ${names[side]}`));
  const common =
    shared.length > 0 && flipped.length === 0
      ? `They agree on the ${formatNumber(shared.length)} that both have.`
      : `They have ${formatNumber(shared.length)} in common.`;
  return [
    `The sides were graded on different checks, ${totals}, so their rewards do not measure the same thing. ${common}`,
    ...flipped,
    ...sides.flatMap((side) => failures(side, undefined, ` that ${names[1 - side]} was not graded on`)),
  ];
}
