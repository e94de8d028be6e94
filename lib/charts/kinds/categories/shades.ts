import type { Canvas } from "@/lib/charts/layout/canvas";
import { sharedBy } from "@/lib/charts/layout/cell";
import { signOf, spanOf } from "@/lib/study/metric";
import type { Style } from "@/lib/study/styles";
import type { CategoriesChart, HeatCell, HeatRow } from "./chart";

const hue = (color: string, darkColor: string): Style => ({ color, darkColor, marker: "square" });

// Teal against red, and blue against amber, stay apart under colour blindness.
const JUDGED = { up: hue("#0A8F80", "#1FA896"), down: hue("#D9452B", "#E8593C") };
const PLAIN = { up: hue("#3672B9", "#4A8AD4"), down: hue("#C98500", "#C98500") };

/** Text in ink stays legible on the strongest shade, in either theme. */
const [FAINTEST, STRONGEST] = [0.05, 0.6];
/** The strongest shade stands for at least this share of the scale, so that slight changes look slight. */
const LEAST_REACH = 0.25;

export type Shader = (row: HeatRow, cell: HeatCell) => { color: string; opacity: number };

/** Rows on one scale share their shades, across all panels. */
export function shaderOf(canvas: Canvas, { panels, values }: CategoriesChart): Shader {
  const strengthOf = sharedBy(
    panels.flatMap(({ rows }) => rows),
    ({ metric }) => metric.percent || JSON.stringify(metric.range),
    (rows) => {
      const means = rows.flatMap(({ cells }) => cells.map(({ value }) => value.mean));
      const [low, high] = [means.reduce((a, b) => Math.min(a, b)), means.reduce((a, b) => Math.max(a, b))];
      const least = LEAST_REACH * (spanOf(rows[0]!.metric) ?? 0);
      return values === "means"
        ? (mean: number) => (mean - low) / (Math.max(high - low, least) || 1)
        : (mean: number) => Math.abs(mean) / (Math.max(-low, high, least) || 1);
    },
  );
  return (row, { value: { mean } }) => {
    const { metric } = row;
    const isMean = values === "means";
    const style = (isMean || !metric.direction ? PLAIN : JUDGED)[isMean || mean * signOf(metric) > 0 ? "up" : "down"];
    return {
      color: !isMean && mean === 0 ? canvas.palette.muted : canvas.colorOf(style),
      opacity: FAINTEST + (STRONGEST - FAINTEST) * strengthOf(row)(mean),
    };
  };
}
