import type { ChartKind, LayOut } from "./chart";
import { categoriesKind } from "./kinds/categories/chart";
import { causesKind } from "./kinds/causes/chart";
import { costKind } from "./kinds/cost/chart";
import { curveKind } from "./kinds/curve/chart";
import { labelsKind } from "./kinds/labels/chart";
import { resultsKind } from "./kinds/results/chart";
import { scalingKind } from "./kinds/scaling/chart";
import { tasksKind } from "./kinds/tasks/chart";
import { transferKind } from "./kinds/transfer/chart";

/** Every kind of chart, under the name of its folder in `kinds`. */
export const CHARTS = {
  results: resultsKind,
  cost: costKind,
  scaling: scalingKind,
  transfer: transferKind,
  categories: categoriesKind,
  tasks: tasksKind,
  labels: labelsKind,
  causes: causesKind,
  curve: curveKind,
};

export type ChartName = keyof typeof CHARTS;
export type Chart = Parameters<(typeof CHARTS)[ChartName]["columns"]>[0];

/** Those that `skillalign figure` prints. */
export const PRINTED_CHARTS = (Object.keys(CHARTS) as ChartName[]).filter((name) => CHARTS[name].figure);

export function kindOf({ kind }: Chart): ChartKind<Chart> {
  return CHARTS[kind] as ChartKind<Chart>;
}

export async function loadLayout(chart: Chart): Promise<LayOut<Chart>> {
  return (await kindOf(chart).layout()).default;
}
