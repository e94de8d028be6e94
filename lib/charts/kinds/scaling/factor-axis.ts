import { exactly } from "@/lib/charts/chart";
import { axisAround, axisTitle, LOG_RATIO, type NumberAxis } from "@/lib/charts/layout/axis";
import { nameOn, type Canvas } from "@/lib/charts/layout/canvas";
import type { Factor } from "@/lib/study/factor";
import { wrap } from "@/lib/text/wrap";

export interface FactorAxis {
  axis: NumberAxis;
  placeOf(value: string): number;
}

/** In ems. A name is cut beyond this, unless its place on the axis is wider. */
const LONGEST_NAME = 9;

/** The narrowest gap between neighbours, as a share of the whole. */
function tightest(places: readonly number[]): number {
  return Math.min(...places.slice(1).map((place, at) => place - places[at]!)) / (places.at(-1)! - places[0]!);
}

/** Logarithmic where the numbers span enough, and that spreads them more evenly. */
function suitsLog(numbers: readonly number[]): boolean {
  if (numbers[0]! <= 0 || numbers.at(-1)! < LOG_RATIO * numbers[0]!) return false;
  return tightest(numbers.map(Math.log)) > tightest(numbers);
}

/** A tick for each of the factor's values that is `used`: numbers to scale, and names at even spacing. */
export function factorAxis(canvas: Canvas, factor: Factor, used: ReadonlySet<string>): FactorAxis {
  const values = factor.values.filter((value) => used.has(value));
  const placeOf = (value: string): number => (factor.numeric ? Number(value) : values.indexOf(value));
  const ticks = values.map(placeOf);
  const log = factor.numeric && suitsLog(ticks) && (canvas.xLimits?.[0] ?? 1) > 0;
  const axis = axisAround(canvas, ticks.map(exactly), {
    title: axisTitle(factor.label, log),
    log,
    limits: canvas.xLimits,
  });
  const em = canvas.font.label;
  if (factor.numeric) return { placeOf, axis: { ...axis, ticks, padding: [1.1 * em, 1.1 * em] } };
  const slot = Math.max(LONGEST_NAME * em, (canvas.width / canvas.columns - 6 * em) / values.length - em);
  const names = values.map(
    (value) => wrap(nameOn(canvas, value), { width: slot, size: em, maxLines: 1 }, canvas.measure)[0] ?? "",
  );
  const roomFor = (name = ""): number => Math.max(1.1 * em, canvas.measure(name, em) / 2);
  return { placeOf, axis: { ...axis, ticks, names, padding: [roomFor(names[0]), roomFor(names.at(-1))] } };
}
