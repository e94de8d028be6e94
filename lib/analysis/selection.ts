import { LRUCache } from "lru-cache";
import { differingFactors, factorsKey, panelOf } from "@/lib/study/condition";
import { ABSENT, FILTER_FACTORS, nounOf, valueSpelled, type Factor } from "@/lib/study/factor";
import { NONE, normaliseInterface } from "@/lib/study/interfaces";
import type { Metric } from "@/lib/study/metric";
import { noSuch, requireNamed } from "@/lib/study/names";
import { flagOf, SELECTION_OPTIONS, type SelectionOptions } from "@/lib/study/options";
import { shownName, type Benchmark, type Outcomes, type Study } from "@/lib/study/study";
import { soundsLater, supersededBy } from "@/lib/study/variant";
import { getOrSet, groupBy, memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { describeCondition, describeFactors } from "@/lib/text/condition";
import { formatList } from "@/lib/text/format";
import { blocksOf, largestBlock, type Block } from "./blocks";
import { scoredTasks, scorer, type Cells, type Scoring } from "./cells";
import { matchesFilters, resolveFilters, type ResolvedFilters } from "./filters";

/**
 * A request's options, resolved against a study. Every analysis takes one, so all that a page or a command shows rests
 * on the same conditions and tasks.
 */
export interface Selection {
  study: Study;
  options: SelectionOptions;
  filters: ResolvedFilters;
  compare: Factor;
  /** The value of the compared factor that the others are compared with. */
  baseline: string;
  /** The outcome. Each condition has it on its own benchmark's scale. */
  metric: Metric;
  /** Those that the filters select, with every block's baseline, in study order. */
  conditions: Cells[];
  blocks: Block[];
  /** The block that the option `block` names, if it is among them. */
  focus: Block | null;
}

/** The factors along which there is something to compare. Tasks pair only within a benchmark. */
export function comparableFactors(study: Study): Factor[] {
  const varies = ({ name }: Factor): boolean =>
    study.conditions.some(({ condition }) => condition[name] !== study.conditions[0]!.condition[name]);
  return study.factors.filter(
    (factor) => factor.name === "interface" || (factor.name !== "benchmark" && varies(factor)),
  );
}

/** The interface, unless the study has only one and differs in something else. */
export function defaultCompare(study: Study, baseline?: string): Factor {
  const factors = comparableFactors(study);
  const interfaces = factors.at(-1)!;
  const suits = (factor: Factor): boolean => baseline === undefined || valueSpelled(factor, baseline) !== undefined;
  return interfaces.values.length > 1 ? interfaces : (factors.find(suits) ?? interfaces);
}

export const NAMED_AS_BASELINE = /^(?:none|old[ _-]?skills?|baseline|control)$/i;

/** Of two values, the one whose name sounds less like the change, or else the first. It only sets a sign. */
function likelierOf(values: readonly string[]): string {
  return soundsLater(values[1]!) < soundsLater(values[0]!) ? values[1]! : values[0]!;
}

export function defaultBaseline({ name, values: all }: Factor): string {
  const values = all.filter((value) => !supersededBy(value));
  const named = all.length > 1 ? values.find((value) => NAMED_AS_BASELINE.test(value)) : undefined;
  if (named !== undefined) return named;
  if (values.length === 2) return likelierOf(values);
  return name === "interface" ? NONE : all.length > 1 ? all[0]! : ABSENT;
}

function baselineOf(compare: Factor, typed: string | undefined): string {
  if (typed === undefined) return defaultBaseline(compare);
  if (compare.name === "interface" && normaliseInterface(typed) === NONE) return NONE;
  const value = valueSpelled(compare, typed);
  if (value !== undefined) return value;
  throw noSuch(`${nounOf(compare.name)} for the baseline`, typed, compare.values);
}

const allTasks = memoized(({ tasks }: Benchmark): readonly number[] => [...tasks.keys()]);

// Conditions keep their scores while only the filters on factors change, and with them every estimate made from them.
const scorers = memoized((_: Outcomes) => new WeakMap<readonly number[], Map<string, Cells["on"]>>());

function cellsOf(outcomes: Outcomes, scoring: Scoring, metric: Metric): Cells {
  const byTasks = scorers(outcomes);
  if (!byTasks.has(scoring.tasks)) byTasks.set(scoring.tasks, new Map());
  const key = `${scoring.unscored} ${scoring.compare}`;
  return getOrSet(byTasks.get(scoring.tasks)!, key, () => scorer(outcomes, scoring))(metric);
}

function resolve(study: Study, options: SelectionOptions): Omit<Selection, "options" | "focus"> {
  const filters = resolveFilters(study, options);
  const compare =
    options.compare === undefined
      ? defaultCompare(study, options.baseline)
      : requireNamed("factor to compare named", comparableFactors(study), options.compare);
  const baseline = baselineOf(compare, options.baseline);
  const metric = requireNamed("metric", study.metrics, options.metric ?? "reward");

  const blocks = blocksOf(study, { compare: compare.name, baseline, filters: filters.factors });
  const inBlocks = new Set(blocks.flatMap(({ members }) => members));
  const selected = study.conditions.filter(
    (each) => inBlocks.has(each) || matchesFilters(each.condition, filters.factors),
  );

  const allowed = memoized((benchmark: Benchmark) =>
    filters.attributes.size === 0
      ? allTasks(benchmark)
      : allTasks(benchmark).filter((task) => matchesFilters(benchmark.tasks[task]!.attributes, filters.attributes)),
  );
  const cells = new Map<Outcomes, Cells>();
  // A panel's conditions are read side by side and share their baseline, so they share their tasks too.
  for (const panel of groupBy(selected, ({ condition }) => factorsKey(panelOf(condition, compare.name))).values()) {
    const score = (tasks: readonly number[]): Cells[] =>
      panel.map((outcomes) => cellsOf(outcomes, { compare: compare.name, unscored: options.unscored, tasks }, metric));
    const own = allowed(panel[0]!.benchmark);
    if (own.length === 0) continue;
    for (const each of score(options.shared_tasks ? scoredTasks(score(own)) : own)) cells.set(each.outcomes, each);
  }
  return {
    study,
    filters,
    compare,
    baseline,
    metric,
    conditions: selected.flatMap((outcomes) => cells.get(outcomes) ?? []),
    blocks: blocks
      .filter(({ members }) => cells.has(members[0]!))
      .map((block) => ({
        ...block,
        members: block.members.map((member) => cells.get(member)!),
        baseline: block.baseline && cells.get(block.baseline)!,
      })),
  };
}

const RECENT_SELECTIONS = 12;
const recent = memoized((_: Study) => new LRUCache<string, ReturnType<typeof resolve>>({ max: RECENT_SELECTIONS }));

/** Refuses a factor, attribute, value or metric that the study lacks, with the valid choices. */
export function select(study: Study, given: SelectionOptions): Selection {
  const options = Object.fromEntries(
    Object.keys(SELECTION_OPTIONS).map((name) => [name, given[name as keyof SelectionOptions]]),
  ) as SelectionOptions;
  options.baseline &&= shownName(study, options.baseline);
  const key = JSON.stringify({ ...options, alpha: null, beta: null, block: null });
  const resolved = recent(study).get(key) ?? resolve(study, options);
  recent(study).set(key, resolved);
  const focus = resolved.blocks.find(({ factors }) => factorsKey(factors) === options.block) ?? null;
  return { ...resolved, options, focus };
}

/** The same request with some options changed. */
export function reselect({ study, options }: Selection, changes: Partial<SelectionOptions>): Selection {
  return select(study, { ...options, ...changes });
}

/** Only some of a selection's blocks, on the same tasks. */
export function narrowTo(selection: Selection, blocks: Block[]): Selection {
  const members = new Set(blocks.flatMap((block) => block.members));
  return { ...selection, blocks, conditions: selection.conditions.filter((cells) => members.has(cells)) };
}

/** For a table or a figure: only the block that the options name, if they name one. */
export function withinFocus(selection: Selection): Selection {
  const { focus, options, blocks } = selection;
  if (focus) return narrowTo(selection, [focus]);
  if (options.block === undefined) return selection;
  throw noSuch(
    "block",
    options.block,
    blocks.map(({ factors }) => factorsKey(factors)),
  );
}

/** Policies and skills are about the interface and the reward, whatever else a request compares. */
export function byInterface(selection: Selection): Selection {
  const baseline = selection.compare.name === "interface" ? selection.options.baseline : undefined;
  return reselect(selection, { compare: "interface", metric: undefined, baseline });
}

/** As `byInterface`, for a command, which refuses options that it would have to pass over. */
export function requireInterface(selection: Selection, subject: string): Selection {
  const { options, compare, metric } = selection;
  if ((options.compare !== undefined && compare.name !== "interface") || metric.kind !== "reward") {
    const option = metric.kind === "reward" ? "--compare" : "--metric";
    throw new UserError(`${option} has no effect on ${subject}, which always compares interfaces on their reward.`);
  }
  return byInterface(selection);
}

/** Blocks are never pooled. Where one is needed, a page takes the `largest` and a command needs exactly `one`. */
export type Choosing = "largest" | "one";

/** The block that the options name, or else one of `among`. */
export function chooseBlock(
  selection: Selection,
  choosing: Choosing,
  among: readonly Block[] = selection.blocks,
): Block | null {
  const named = among.find(({ factors }) => factorsKey(factors) === selection.options.block);
  if (named || choosing === "largest" || among.length <= 1) return named ?? largestBlock(among);
  const all = among.map(({ factors }) => factors);
  const flags = differingFactors(all).map((name) =>
    (FILTER_FACTORS as string[]).includes(name) ? flagOf(name) : `--where ${name}=VALUE`,
  );
  throw new UserError(
    `Choose one with ${formatList(flags)}:\n${all.map((each) => `  ${describeFactors(each)}`).join("\n")}`,
  );
}

/** The conditions of each panel. */
export function panelsOf({ conditions, compare }: Selection): Cells[][] {
  return [...groupBy(conditions, ({ condition }) => factorsKey(panelOf(condition, compare.name))).values()];
}

/** Why the selection holds nothing. Null when it holds something. */
export function whyEmpty({ study, conditions }: Selection): string | null {
  if (conditions.length > 0) return null;
  return study.conditions.length === 0
    ? "The experiment holds no episodes."
    : "No episode matches all of the filters together.";
}

/** Asks for a baseline when no selected block has one. Null when one does, or there is no block. */
export function whyNoBaseline({ blocks, baseline, compare }: Selection): string | null {
  if (blocks.length === 0 || blocks.some((block) => block.baseline)) return null;
  const tied = blocks.find(({ rivals }) => rivals.length > 0);
  if (tied) {
    const rivals = tied.rivals.map((condition) => describeCondition(condition, compare.name));
    return `Several baselines fit ${describeFactors(tied.factors)} equally: ${formatList(rivals)}. Choose one with --where NAME=VALUE.`;
  }
  const present = new Set(blocks.flatMap(({ members }) => members.map(({ compared }) => compared)));
  const choices = compare.values.filter((value) => present.has(value)).join(", ");
  return `There is no "${baseline}" run to compare with. Name a baseline with --baseline: ${choices}.`;
}
