import { getOrSet } from "@/lib/system/collections";
import type { ChartKind, LayOut } from "./chart";
import { causesKind } from "./kinds/causes/chart";
import { costKind } from "./kinds/cost/chart";
import { curveKind } from "./kinds/curve/chart";
import { labelsKind } from "./kinds/labels/chart";
import { scalingKind } from "./kinds/scaling/chart";
import { transferKind } from "./kinds/transfer/chart";

/** Every kind of chart, under the name of its folder in `kinds`. */
export const CHARTS = {
  cost: costKind,
  scaling: scalingKind,
  transfer: transferKind,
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

const layouts = new Map<ChartName, Promise<LayOut<Chart>>>();

/** The same promise each time, as React's `use` needs. */
export function loadLayout(chart: Chart): Promise<LayOut<Chart>> {
  return getOrSet(layouts, chart.kind, async () => (await kindOf(chart).layout()).default);
}
