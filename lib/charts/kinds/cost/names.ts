// What is written beside a cost chart's points.
import { valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { distinctTitles } from "@/lib/text/condition";
import type { CostChart, CostPoint } from "./chart";

const MOST_NAMED = 16;

const valuesAmong = (points: readonly CostPoint[]): number => new Set(points.map(({ compared }) => compared)).size;

/** Whether the compared value alone says which point is which. */
export function isPlain(points: readonly CostPoint[]): boolean {
  return valuesAmong(points) === points.length;
}

/** Two colours are learnt at a glance, so the names need only say what else sets their many points apart. */
export function leavesValueToKey(points: readonly CostPoint[]): boolean {
  return valuesAmong(points) <= 2 && !isPlain(points);
}

/** Each point's compared value and what else sets it apart. In a crowd or a narrow panel, those would cover the points. */
export function pointNames(
  canvas: Canvas,
  { compare, panels, small }: CostChart,
  points: readonly CostPoint[],
): (string | null)[] {
  const apart = distinctTitles(
    points.map(({ factors }) => factors),
    canvas.names,
  );
  const hasRoom = !small && panels.length === 1 && (leavesValueToKey(points) || canvas.width >= 45 * canvas.font.label);
  return points.map(({ compared, frontier }, at) => {
    const name = valueOn(canvas, compare, compared);
    if (isPlain(points)) return name;
    if (!hasRoom || (!frontier && points.length > MOST_NAMED)) return null;
    if (!leavesValueToKey(points) || !apart[at]) return [name, apart[at]].filter(Boolean).join(" · ");
    // Along a sweep, the first name says what the numbers are: `iteration 15`, `16`, `17`.
    const first = points.findIndex((point) => point.compared === compared);
    const [, noun, number] = /^(\D+ )([\d.]+)$/.exec(apart[at]) ?? [];
    return at > first && noun && apart[first]!.startsWith(noun) ? number! : apart[at];
  });
}
