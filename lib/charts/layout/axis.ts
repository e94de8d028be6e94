import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from "d3-scale";
import type { Metric } from "@/lib/study/metric";
import { UserError } from "@/lib/system/errors";
import { formatCompact, formatWith } from "@/lib/text/format";
import { wrap } from "@/lib/text/wrap";
import type { Level } from "../chart";
import type { Limits } from "../figure";
import type { Canvas } from "./canvas";
import type { PlotAxis, Range } from "./scene";

export type Scale = ScaleContinuousNumeric<number, number>;

export interface NumberAxis {
  title: string;
  /** What must be visible. */
  extent: Range;
  log?: boolean;
  /** The room beyond each end of the extent. */
  padding: Range;
  /** The values to tick instead of round ones, or none for an axis that is not drawn. */
  ticks?: number[];
  /** What the ticks at 0, 1, 2 and so on read, on an axis of names. */
  names?: string[];
  /** No tick lies outside these, since no value can. */
  bounds?: Range;
  signed?: boolean;
}

export interface PlacedAxis extends PlotAxis {
  scale: Scale;
  texts: string[];
}

/** A metric's value as its axis shows it. */
export function inAxisUnits({ mean, low, high }: Level, { percent }: Metric): Level {
  const times = (value: number): number => (percent ? 100 * value : value);
  return { mean: times(mean), low: low === null ? null : times(low), high: high === null ? null : times(high) };
}

/** An interval to draw, when there is one and the canvas wants it. */
export function intervalOf(canvas: Canvas, { low, high }: Level): Range | null {
  return canvas.intervals && low !== null && high !== null ? [low, high] : null;
}

function extentOf(values: readonly number[], log: boolean): Range {
  if (values.length === 0) return log ? [1, 10] : [0, 1];
  const low = values.reduce((one, other) => Math.min(one, other));
  const high = values.reduce((one, other) => Math.max(one, other));
  // Values that differ only by rounding would give ticks that all read the same.
  if (high - low > 1e-6 * Math.abs(high)) return [low, high];
  const margin = Math.abs(low) / 10 || 1;
  return [low - margin, high + margin];
}

interface Fitting {
  title: string;
  log?: boolean;
  limits?: Limits;
  /** Also to be in view, unless the limits say otherwise. */
  include?: number[];
}

/** An axis around these estimates. Limits may cut an interval short, but hiding a value would mislead. */
export function axisAround(canvas: Canvas, estimates: readonly Level[], fitting: Fitting): NumberAxis {
  const { title, log = false, limits: [min, max] = [null, null], include = [] } = fitting;
  const values = estimates.map(({ mean }) => mean);
  const hidden = values.find((value) => value < (min ?? -Infinity) - 1e-9 || value > (max ?? Infinity) + 1e-9);
  if (hidden !== undefined) {
    throw new UserError(`The range of the axis "${title}" would hide a value of ${formatCompact(hidden)}. Widen it.`);
  }
  if (log && min !== null && min <= 0) throw new UserError(`The axis "${title}" is logarithmic: start it above 0.`);
  // An interval that reaches nearly to zero would stretch a logarithmic axis without end.
  const ends = estimates.flatMap(
    (each) => intervalOf(canvas, each)?.filter((end) => !log || end > each.mean / 5) ?? [],
  );
  const [low, high] = extentOf([...values, ...ends, ...include, min ?? [], max ?? []].flat(), log);
  const room = 0.8 * canvas.font.label;
  return { title, log, extent: [min ?? low, max ?? high], padding: [min === null ? room : 0, max === null ? room : 0] };
}

export function axisTitle(label: string, log: boolean): string {
  return log ? `${label} (log scale)` : label;
}

/** Below this ratio of the largest value to the smallest, a logarithmic axis is only harder to read. */
export const LOG_RATIO = 8;

/** `levels` are as stored. */
export function outcomeAxis(canvas: Canvas, levels: readonly Level[], metric: Metric): NumberAxis {
  const means = levels.map(({ mean }) => mean);
  const [low, high] = extentOf(means, false);
  const log = metric.log && low > 0 && high >= LOG_RATIO * low && (canvas.yLimits?.[0] ?? 1) > 0;
  // A plot is at least as high as its title is long.
  const { title: size } = canvas.font;
  const [label = ""] = wrap(metric.label, { width: 16 * size, size, maxLines: 1 }, canvas.measure);
  const title = metric.percent ? `${label} (%)` : axisTitle(label, log);
  const placed = levels.map((level) => inAxisUnits(level, metric));
  const axis = axisAround(canvas, placed, { title, log, limits: canvas.yLimits });
  return metric.percent ? { ...axis, bounds: [0, 100] } : axis;
}

/** Sets of ticks, from the most to the fewest. */
function candidates({ ticks, log }: NumberAxis, [low, high]: Range): number[][] {
  const thinned = (values: number[]): number[][] =>
    values.map((_, skip) => values.filter((_value, at) => at % (skip + 1) === 0));
  if (ticks) return [...thinned(ticks), []];
  const round = [10, 7, 5, 4, 3, 2, 1].map((count) => scaleLinear([low, high], [0, 1]).ticks(count));
  if (!log) return round;
  const first = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.ceil(Math.log10(high)) - first + 1 }, (_, at) => first + at);
  const multiples = (factors: number[]): number[] =>
    powers
      .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
      .filter((v) => v >= low && v <= high);
  const decades = multiples([1]);
  if (decades.length >= 3) return thinned(decades);
  return [multiples([1, 2, 5]), multiples([1, 3]), ...round, decades].filter((set) => set.length >= 2).concat([[]]);
}

function tickTexts(ticks: readonly number[], signed: boolean): string[] {
  const options: Intl.NumberFormatOptions = {
    notation: ticks.some((tick) => Math.abs(tick) >= 10_000) ? "compact" : "standard",
    maximumSignificantDigits: 8,
    signDisplay: signed ? "exceptZero" : "negative",
  };
  return ticks.map((tick) => formatWith(tick, options));
}

/**
 * Lays an axis along `range` with as many ticks as stay clear of one another. `lengthOf` is the room that a tick's
 * label takes along the axis, and `overhang` how far one may reach past its ends.
 */
export function placeAxis(
  axis: NumberAxis,
  [start, end]: Range,
  { lengthOf, spacing, overhang }: { lengthOf(text: string): number; spacing: number; overhang: number },
): PlacedAxis {
  const log = axis.log ?? false;
  const length = Math.abs(end - start);
  const squeeze = Math.sign(end - start) * Math.min(1, (0.8 * length) / (axis.padding[0] + axis.padding[1]));
  const inner = (log ? scaleLog : scaleLinear)(axis.extent, [
    start + squeeze * axis.padding[0],
    end - squeeze * axis.padding[1],
  ]);
  const domain: Range = [
    axis.padding[0] ? inner.invert(start) : axis.extent[0],
    axis.padding[1] ? inner.invert(end) : axis.extent[1],
  ];
  const scale = inner.copy().domain(domain).range([start, end]);
  const [lowest, highest] = axis.bounds ?? domain;
  const options = candidates(axis, domain).map((values) => {
    const texts = axis.names ? values.map((at) => axis.names![at]!) : tickTexts(values, axis.signed ?? false);
    return values
      .map((value, at) => ({
        value,
        text: texts[at]!,
        at: Math.abs(scale(value) - start),
        half: lengthOf(texts[at]!) / 2,
      }))
      .filter(
        ({ value, at, half }) => value >= lowest && value <= highest && half - Math.min(at, length - at) <= overhang,
      );
  });
  const clear = (gap: number): typeof options =>
    options.filter((set) =>
      set.every((tick, at) => !at || tick.at - tick.half - set[at - 1]!.at - set[at - 1]!.half >= gap),
    );
  // Ticks at given values, and a second tick to give the scale, matter more than space between them.
  const roomy = axis.ticks ? undefined : clear(spacing).find((set) => set.length >= 3);
  const tight = clear(spacing / 3);
  const ticks = roomy ?? (axis.ticks ? undefined : tight.find((set) => set.length >= 2)) ?? tight[0] ?? [];
  const drawn = axis.ticks?.length !== 0;
  return { domain, log, scale, drawn, ticks: ticks.map(({ value }) => value), texts: ticks.map(({ text }) => text) };
}
