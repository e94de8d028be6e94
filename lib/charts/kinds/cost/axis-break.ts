// Where costs lie in two heaps, the axis leaves out the emptiness between them.
import type { Limits } from "@/lib/charts/figure";
import type { Canvas } from "@/lib/charts/layout/canvas";
import type { Box, Range, Shape } from "@/lib/charts/layout/scene";
import { clamp } from "@/lib/stats/sample";
import type { CostChart } from "./chart";
import { encodeFactors, isPriced, type Priced } from "./panels";

/** The share of the axis that must be empty, and the points that make a heap. */
const [LEAST_GAP, LEAST_HEAP] = [0.85, 4];

export interface Stretch {
  points: Priced[];
  /** Its share of the width. */
  weight: number;
}

/** The two stretches of a lone plot's broken axis. Null when it is whole, as it is with a range of the user's. */
export function brokenAxis(chart: CostChart, limits: Limits = [null, null]): Stretch[] | null {
  const [panel, ...others] = encodeFactors(chart).panels;
  if (!panel || others.length > 0 || chart.small || limits.some((end) => end !== null)) return null;
  const points = panel.points.filter(isPriced);
  const place = (cost: number): number => (chart.cost.log ? Math.log(cost) : cost);
  const places = points.map(({ cost }) => place(cost.mean));
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const cheap = points.filter((_, at) => places[at]! < (first + last) / 2);
  const dear = points.filter((point) => !cheap.includes(point));
  if (cheap.length === 0 || Math.max(cheap.length, dear.length) < LEAST_HEAP) return null;
  // No interval may reach into what is left out.
  const from = Math.max(...cheap.map(({ cost }) => cost.high ?? cost.mean));
  const to = Math.min(...dear.map(({ cost }) => cost.low ?? cost.mean));
  if (to <= from || place(to) - place(from) < LEAST_GAP * (last - first)) return null;
  const costsAmong = (own: Priced[]): number => new Set(own.map(({ cost }) => cost.mean)).size;
  return [cheap, dear].map((own) => ({ points: own, weight: clamp(costsAmong(own) / costsAmong(points), 0.3, 0.7) }));
}

/** The slash at one end of a plot's x axis. */
export function breakMark({ font, palette, hairline }: Canvas, box: Box, end: "left" | "right"): Shape {
  const [x, y, reach] = [end === "left" ? box.x : box.x + box.width, box.y + box.height, 0.45 * font.label];
  const stroke = { color: palette.axis, width: 1.5 * hairline };
  return { kind: "line", from: [x - reach / 2, y + reach], to: [x + reach / 2, y - reach], stroke };
}

/** The part of a line of steps that lies in this range of x. */
export function stepsWithin<Step extends { x: number }>(steps: readonly Step[], [low, high]: Range): Step[] {
  const before = steps.findLast(({ x }) => x < low);
  const inside = steps.filter(({ x }) => x >= low && x <= high);
  const after = steps.find(({ x }) => x > high);
  return [...(before ? [{ ...before, x: low }] : []), ...inside, ...(after ? [{ ...after, x: high }] : [])];
}
