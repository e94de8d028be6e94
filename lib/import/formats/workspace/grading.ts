// A model writes a workspace's JSON, so each value is looked for under the names that models give it.
// A check without a verdict is left out, a partial pass is a failure, and any other verdict leaves the run unscored.
import { isObject } from "@/lib/import/files/json";
import { valueAt } from "@/lib/import/labels/field-names";
import { readNumber, readText, readVerdict } from "@/lib/import/values";
import type { Check } from "@/lib/study/episode";
import { foldName } from "@/lib/study/names";
import { counted } from "../harness-log";

const LISTS = ["expectations", "assertion_results", "assertions", "checks", "results", "grades", "criteria"];
const NAMES = ["text", "expectation", "assertion", "description", "name", "check", "criterion", "id"];
const VERDICTS = ["passed", "pass", "met", "verdict", "result", "status", "grade"];
const EVIDENCE = ["evidence", "reason", "reasoning", "explanation", "notes", "details"];
const NOT_JUDGED = /^(?:skip(?:ped)?|pending|n\/?a|not[ _-]applicable|)$/i;
const SECONDS = [
  "executor_duration_seconds",
  "duration_seconds",
  "duration_s",
  "time_seconds",
  "total_duration_seconds",
  "total_seconds",
  "elapsed_seconds",
  "elapsed_s",
];

export const firstOf = (holder: unknown, names: readonly string[]): unknown =>
  names.map((name) => valueAt(holder, name)).find((value) => value !== undefined && value !== null);

function numberIn(holders: readonly unknown[], ...names: string[]): number | null {
  const numbers = holders.flatMap((holder) => names.map((name) => readNumber(valueAt(holder, name))));
  return numbers.find((number) => number >= 0) ?? null;
}

function listIn(grading: unknown): unknown[] {
  const held = Array.isArray(grading) ? [grading] : LISTS.map((name) => valueAt(grading, name));
  const lists = held.map((list): unknown[] => {
    if (!isObject(list)) return Array.isArray(list) ? list : [];
    return Object.entries(list).map(([name, value]) =>
      isObject(value) ? { name, ...value } : { name, passed: value },
    );
  });
  // A grading may also list the assertions as they were asked, without verdicts.
  const isGraded = (list: unknown[]): boolean => list.some((check) => firstOf(check, VERDICTS) !== undefined);
  const first = lists.findIndex(isGraded);
  // Beside a list of checks, an object of numbers or words is their summary.
  const isSummary = (list: unknown): boolean =>
    isObject(list) && Object.values(list).some((value) => !isObject(value) && typeof value !== "boolean");
  const keyOf = (check: unknown): string =>
    JSON.stringify([foldName(readText(firstOf(check, NAMES)) ?? ""), readVerdict(firstOf(check, VERDICTS) ?? "")]);
  // Every graded list counts, but not a check that an earlier list has with the same verdict.
  return lists
    .filter((list, at) => at === first || (isGraded(list) && !isSummary(held[at])))
    .reduce((checks, list) => {
      const known = new Set(checks.map(keyOf));
      return [...checks, ...list.filter((check) => !known.has(keyOf(check)))];
    }, []);
}

/** What tells a grading's checks apart. Graders reword a check, and keep its id. An id that only counts says nothing. */
export function checkKeys(grading: unknown): { names: string[]; ids: string[] | null } {
  const keys = (names: readonly string[]): string[] =>
    listIn(grading).map((check) => foldName(readText(firstOf(check, names)) ?? ""));
  const ids = keys(["id"]);
  return { names: keys(NAMES), ids: ids.some((id) => /^[a-z]*\d+$|^$/.test(id) && !/[a-z]{10}/.test(id)) ? null : ids };
}

export interface Grade {
  checks: Check[];
  /** From the summary, for a grading that lists no checks. */
  reward: number | null;
  warnings: string[];
}

function statedRate(grading: unknown): number | null {
  const holders = [valueAt(grading, "summary"), valueAt(grading, "result"), grading];
  const [passed, failed] = [numberIn(holders, "passed", "pass_count"), numberIn(holders, "failed")];
  const total = numberIn(holders, "total") ?? (passed !== null && failed !== null ? passed + failed : null);
  // skill-creator's script writes zeros for a run that has no summary.
  if (total === 0) return null;
  const rate = numberIn(holders, "pass_rate", "reward");
  const counts = passed !== null && total !== null && passed <= total ? passed / total : null;
  const share = rate !== null && rate > 1 && rate <= 100 ? rate / 100 : rate;
  return counts !== null && (share === null || Math.abs(share - counts) <= ROUNDING) ? counts : share;
}

/** A rate is written with two decimals, rounded or cut. */
const ROUNDING = 0.01;

export function gradeOf(grading: unknown): Grade {
  const checks: Check[] = [];
  const warnings = new Set<string>();
  for (const [index, check] of listIn(grading).entries()) {
    const verdict = firstOf(check, VERDICTS) ?? "";
    const word = typeof verdict === "string" ? verdict.trim() : null;
    const isPartial = /^partial/i.test(word ?? "");
    const passed = isPartial ? false : readVerdict(verdict);
    if (isPartial) warnings.add("a check that passed only in part counts as failed");
    if (passed !== undefined) {
      const name = readText(firstOf(check, NAMES)) ?? `check ${index + 1}`;
      const evidence = readText(firstOf(check, EVIDENCE));
      checks.push({ name, passed, ...(evidence !== null && { evidence }) });
    } else if (word !== null && NOT_JUDGED.test(word)) warnings.add("a check that has no verdict is left out");
    else {
      const found = JSON.stringify(verdict).slice(0, 40);
      const message = `the run is unscored, because a check neither passed nor failed: check ${index + 1} has ${found}`;
      return { checks: [], reward: null, warnings: [message] };
    }
  }
  const [stated, passed] = [statedRate(grading), checks.filter((check) => check.passed).length];
  if (checks.length === 0 && stated === null) warnings.add("the run is unscored: it has no graded checks or pass_rate");
  if (checks.length > 0 && stated !== null && Math.abs(stated - passed / checks.length) > ROUNDING) {
    const both = `${passed} of ${checks.length} passed, and it says ${Number(stated.toFixed(3))}`;
    warnings.add(`the summary disagrees with the checks, which are what counts: ${both}`);
  }
  return { checks, reward: checks.length > 0 ? null : stated, warnings: [...warnings] };
}

/** What a run used, from the first of `holders` that says. Zero is what is written for a value that nobody measured. */
export function costsIn(holders: readonly unknown[]): Record<string, number | null> {
  const amount = (...names: string[]): number | null => counted(numberIn(holders, ...names));
  const milliseconds = amount("duration_ms", "elapsed_ms");
  return {
    duration_s: milliseconds === null ? amount(...SECONDS) : milliseconds / 1000,
    input_tokens: amount("input_tokens"),
    output_tokens: amount("output_tokens"),
    cost_usd: amount("cost_usd", "total_cost_usd"),
    total_tokens: amount("total_tokens", "tokens"),
    tool_calls: amount("total_tool_calls", "tool_calls", "tool_uses"),
  };
}
