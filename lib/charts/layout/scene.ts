import type { PageTarget } from "@/lib/study/links";
import type { Style } from "@/lib/study/styles";

// A chart is laid out as a scene before anything is drawn, so that every label's place is known and can be checked.
// Lengths are pixels on a page and points in print.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Label {
  text: string;
  x: number;
  /** The baseline. */
  y: number;
  size: number;
  color: string;
  anchor: "start" | "middle" | "end";
  bold?: boolean;
  /** Reads upwards. */
  turned?: boolean;
}

export interface Stroke {
  color: string;
  width: number;
  dash?: number[];
  opacity?: number;
}

/** How a marker or a bar is filled. All of them stay distinct in greyscale. */
export const FILLS = ["solid", "hollow", "tint", "dot", "ring"] as const;
export type Fill = (typeof FILLS)[number];

export interface Marker {
  shape: Style["marker"];
  color: string;
  radius: number;
  fill: Fill;
}

/** What is drawn outside the plots, such as the legend's keys. */
export type Shape =
  | { kind: "marker"; x: number; y: number; marker: Marker }
  | { kind: "line"; from: [number, number]; to: [number, number]; stroke: Stroke }
  | { kind: "bar"; box: Box; color: string; fill: Fill }
  | { kind: "shade"; box: Box; color: string };

export type Range = [number, number];

export interface Dot {
  x: number;
  y: number;
  xInterval?: Range | null;
  yInterval?: Range | null;
  marker: Marker;
}

/** What a plot holds, in the units of its axes. */
export interface Marks {
  bands?: { y: Range; color: string }[];
  bars?: { x: Range; y: Range; color: string; fill: Fill }[];
  rules?: { x: Range; y: Range; stroke: Stroke }[];
  lines?: { points: { x: number; y: number }[]; stroke: Stroke }[];
  dots?: Dot[];
}

export interface PlotAxis {
  domain: Range;
  log: boolean;
  ticks: number[];
  /** Whether the axis has its line, tick marks and grid lines. */
  drawn: boolean;
}

export interface Plot extends Marks {
  box: Box;
  x: PlotAxis;
  y: PlotAxis;
}

/** The part of a chart that answers the pointer and the keyboard. */
export interface Target {
  box: Box;
  title: string;
  facts: string[];
  link?: PageTarget;
  /** What its link does, where that is not to open tasks. */
  action?: string;
}

export interface Scene {
  width: number;
  height: number;
  plots: Plot[];
  shapes: Shape[];
  labels: Label[];
  targets: Target[];
}

export function boxAround(x: number, y: number, halfWidth: number, halfHeight: number = halfWidth): Box {
  return { x: x - halfWidth, y: y - halfHeight, width: 2 * halfWidth, height: 2 * halfHeight };
}

export function overlap(one: Box, other: Box): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}
