import type { Level, OutcomeMark } from "@/lib/charts/chart";
import type { Figure } from "@/lib/charts/figure";
import type { CausesPlot } from "@/lib/charts/kinds/causes/chart";
import type { CostPoint } from "@/lib/charts/kinds/cost/chart";
import type { LabelBar, LabelsPanel } from "@/lib/charts/kinds/labels/chart";
import type { ScalingPoint } from "@/lib/charts/kinds/scaling/chart";
import type { ForestRow } from "@/lib/charts/kinds/transfer/chart";
import type { Chart, ChartName } from "@/lib/charts/list";
import { sum } from "@/lib/stats/sample";
import { facetOf } from "@/lib/study/factor";
import { COSTS, PERCENT } from "@/lib/study/metric";
import { stylesOf } from "@/lib/study/styles";

export const FIVE = ["none", "hint", "compressed", "workflow", "full"];

export const TEN_LONG = [
  "none",
  ...Array.from({ length: 9 }, (_, at) => `trace2skill-gpt54-combined_with_a_very_long_variant_name-${at + 1}`),
];

const around = (mean: number, margin: number): Level => ({ mean, low: mean - margin, high: mean + margin });

/** A chart of made-up numbers. The first interface is the baseline, and `next` gives numbers from 0 to 1. */
export function sampleChart(
  kind: ChartName,
  names: string[],
  backends: string[],
  next: () => number,
  metric = PERCENT,
): Chart {
  const [baseline, ...others] = names as [string, ...string[]];
  const mark = (compared: string): OutcomeMark => ({ compared, tasks: 140, outcome: around(0.2 + 0.6 * next(), 0.07) });
  const cost = (): Level => around(80 * 10 ** (4 * next()), 10);
  const count = (): number => Math.round(40 * next());
  const common = { compare: "interface", cost: COSTS.context_tokens };
  const panels = backends.map((backend) => ({ factors: { benchmark: "bench", backend }, metric }));
  switch (kind) {
    case "cost": {
      const point = (name: string): CostPoint => ({
        ...mark(name),
        factors: {},
        frontier: false,
        cost: name === baseline ? around(0, 0) : cost(),
      });
      return { kind, ...common, panels: panels.map((panel) => ({ ...panel, points: names.map(point) })) };
    }
    case "scaling": {
      const x = facetOf("library_size", ["200", "500", "1000", "2000"]);
      const line = (name: string): ScalingPoint[] =>
        x.values.map((value) => ({ ...mark(name), x: value, cost: cost() }));
      const reference = mark(baseline);
      return {
        kind,
        ...common,
        x,
        panels: panels.map((panel) => ({ ...panel, lines: others.map(line), baseline: reference })),
      };
    }
    case "transfer": {
      const row = (name: string): ForestRow => ({
        compared: name,
        part: null,
        title: name,
        finding: "",
        tasks: 140,
        delta: around(0.5 * next() - 0.2, 0.08),
        significant: next() > 0.5,
        helped: count(),
        hurt: count(),
        hurtByChance: 9.9,
      });
      return {
        kind,
        compare: "interface",
        baseline,
        across: null,
        panels: panels.map((panel) => ({ ...panel, rows: others.map(row) })),
      };
    }
    case "labels": {
      const bar = (selector: string, label: string): LabelBar => {
        const split = { oneWinner: count(), byCost: count(), givenUp: 1, allFail: 3 };
        return { interface: label, count: sum(Object.values(split)), split: selector === "oracle" ? split : null };
      };
      const selectors = (): LabelsPanel["selectors"] =>
        ["oracle", "sft", "dpo"].map((name) => ({ name, counts: names.map((label) => bar(name, label)) }));
      return { kind, panels: panels.map(({ factors }) => ({ factors, selectors: selectors() })) };
    }
    case "causes": {
      const causes = ["copied the worked example", "followed a step of the skill that did not apply here", null];
      const plot = (compared: string): CausesPlot => ({
        compared,
        hurt: 120,
        bars: causes.map(() => ({ tasks: count() })),
      });
      const plots = (): CausesPlot[] => others.map(plot);
      const credit = `Model-labelled by ${backends.at(-1)}`;
      return {
        kind,
        compare: "interface",
        causes,
        credit,
        panels: panels.map((panel) => ({ ...panel, plots: plots() })),
      };
    }
    default:
      throw new Error(`There is no sample of the ${kind} chart.`);
  }
}

export function figureOf(content: Figure["content"], names: string[], settings: Partial<Figure> = {}): Figure {
  const limits = { xLimits: [null, null], yLimits: [null, null] } as const;
  return {
    content,
    styles: stylesOf({ values: names }),
    simulated: false,
    names: {},
    intervals: true,
    ...limits,
    ...settings,
  };
}
