import { factorsKey, valueOf, withoutFactor, type Factors } from "@/lib/study/condition";
import type { TestedDifference } from "@/lib/study/estimate";
import { nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { spanOf } from "@/lib/study/metric";
import { noSuch, requireNamed } from "@/lib/study/names";
import { shownName } from "@/lib/study/study";
import { UserError } from "@/lib/system/errors";
import { quoted } from "@/lib/text/format";
import { metricOf, type Block } from "../blocks";
import { matchesFilters } from "../filters";
import { pairedDifference, testFamily } from "../paired";
import { pairingsOf, type Pairing } from "../pairing";
import { NAMED_AS_BASELINE, reselect, whyEmpty, whyNoBaseline, type Selection } from "../selection";
import { marginRuling, regressionRuling } from "./change";
import { limitRuling, mustPassRuling, whyUncovered } from "./demands";
import { limitsIn, worstOf, type GateOptions, type Ruling, type Status } from "./rules";

/** One candidate against its baseline. */
export interface Judged {
  block: Block;
  pairing: Pairing;
  /** Null when the episodes are no ground for a test. */
  delta: TestedDifference | null;
  rulings: Ruling[];
  status: Status;
}

export interface Judgement {
  status: Status;
  candidates: Judged[];
  /** Selected runs that have nothing to be compared with. */
  gaps: { factors: Factors; lacks: "baseline" | "candidate" }[];
  /** Whether runs without skills were passed over. */
  omitsNone: boolean;
}

function refuseUnfit(selection: Selection, { margin }: GateOptions, required: readonly string[]): void {
  const { options, baseline, compare, metric, blocks } = selection;
  const refusal = whyEmpty(selection) ?? whyNoBaseline(selection);
  if (refusal) throw new UserError(refusal);
  // Elsewhere a guessed baseline only sets a sign. Here it would turn a regression into a gain.
  if (options.baseline === undefined && !NAMED_AS_BASELINE.test(baseline)) {
    throw new UserError(
      `Name the ${nounOf(compare.name)} to compare with, as --baseline: ${compare.values.join(", ")}.`,
    );
  }
  if (metric.direction === null) {
    throw new UserError(
      `Nothing says whether more ${metric.name} is better. Give it a direction, or use --max or --min.`,
    );
  }
  for (const block of blocks) {
    const span = spanOf(metricOf(block));
    if (margin !== undefined && span && margin >= span) {
      throw new UserError(
        `--margin ${margin} allows any loss on a scale of ${span}. A twentieth of it is ${span / 20}.`,
      );
    }
  }
  const benchmarks = [...new Set(blocks.map(({ benchmark }) => benchmark))];
  for (const id of benchmarks.length > 0 ? required : []) {
    const having = benchmarks.filter(({ tasks }) => tasks.some((task) => task.id === id));
    if (having.length === 0) {
      throw noSuch(
        "task",
        id,
        benchmarks.flatMap(({ tasks }) => tasks.map((task) => task.id)),
      );
    }
    if (having.some(({ reward }) => !reward.percent)) {
      throw new UserError(`--must-pass needs rewards from 0 to 1, and those of ${quoted(id)} are on another scale.`);
    }
  }
}

/** Runs of the baseline that the filters select and no candidate meets, as when a job never wrote its log. */
function loneBaselines({ study, compare, baseline, filters, focus }: Selection, met: readonly Pairing[]): Factors[] {
  if (focus) return [];
  const others = new Map([...filters.factors].filter(([name]) => name !== compare.name));
  const used = new Set(met.map((pairing) => pairing.baseline.outcomes));
  return study.conditions
    .filter((outcomes) => !used.has(outcomes))
    .map(({ condition }) => condition)
    .filter((condition) => valueOf(condition, compare.name) === baseline && matchesFilters(condition, others))
    .map((condition) => withoutFactor(condition, compare.name));
}

/** Judges every selected candidate. They are one Holm family, since a false alarm in any block fails the gate. */
export function judge(selection: Selection, options: GateOptions): Judgement {
  const { study, blocks } = selection;
  const required = [...new Set(options.must_pass.map((id) => shownName(study, id)))];
  const limits = limitsIn(options).map(
    (limit) => [limit, requireNamed("metric", study.metrics, limit.metric)] as const,
  );
  refuseUnfit(selection, options, required);

  // Doing worse without any skill is no regression of one, and such a run need not be repeated for each version.
  const hasSkills = selection.conditions.some(({ condition }) => condition.interface !== NONE);
  const counts = (factors: Factors): boolean => !hasSkills || factors.interface !== NONE;
  // Shared tasks would hide those that an outage took.
  const unshared = new Map(
    reselect(selection, { shared_tasks: false }).conditions.map((cells) => [cells.outcomes, cells]),
  );
  const pairs = blocks.flatMap((block) =>
    pairingsOf(block)
      .filter(({ cells }) => counts(cells.condition))
      .map((pairing) => {
        const [baseline, cells] = [pairing.baseline, pairing.cells].map(({ outcomes }) => unshared.get(outcomes)!);
        return { block, pairing, uncovered: whyUncovered(baseline!, cells!, pairing.tasks.length) };
      }),
  );
  if (pairs.length === 0) throw new UserError(`There is no run to compare with ${quoted(selection.baseline)}.`);

  const family = pairs.filter(({ uncovered }) => uncovered === null).map(({ pairing }) => pairing);
  const tested = testFamily(
    family.map(({ baseline, cells }) => pairedDifference(baseline, cells)),
    selection.metric,
  );
  const candidates = pairs.map(({ block, pairing, uncovered }): Judged => {
    const delta = tested[family.indexOf(pairing)] ?? null;
    const rulings: Ruling[] = delta
      ? [
          options.margin === undefined
            ? regressionRuling(delta, pairing.baseline, family.length)
            : marginRuling(delta, pairing.cells.metric, options.margin),
          ...limits.map(([limit, metric]) => limitRuling(pairing, limit, metric)),
          ...required.flatMap((id) => mustPassRuling(pairing.cells, id) ?? []),
        ]
      : [{ rule: "coverage", status: "undecided", text: uncovered! }];
    return { block, pairing, delta, rulings, status: worstOf(rulings) };
  });

  const orphans = blocks.filter(({ baseline, factors }) => !baseline && counts(factors)).map(({ factors }) => factors);
  const reported = new Set(orphans.map(factorsKey));
  const gaps: Judgement["gaps"] = [
    ...orphans.map((factors) => ({ factors, lacks: "baseline" as const })),
    ...loneBaselines(
      selection,
      pairs.map(({ pairing }) => pairing),
    )
      .filter((factors) => counts(factors) && !reported.has(factorsKey(factors)))
      .map((factors) => ({ factors, lacks: "candidate" as const })),
  ];
  const omitsNone = blocks.flatMap(pairingsOf).length > pairs.length;
  return {
    status: worstOf([...candidates, ...gaps.map(() => ({ status: "undecided" as const }))]),
    candidates,
    gaps,
    omitsNone,
  };
}
