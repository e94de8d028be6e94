import type { Measure } from "@/lib/text/wrap";
import type { Box, Label } from "./scene";

/** The distance between baselines, and from the top of a line to its baseline, in ems. */
export const LEADING = 1.2;
export const ASCENT = 0.92;

/** The baseline that centres a line of text on `y`. */
export function centredOn(y: number, size: number): number {
  return y + 0.35 * size;
}

/** The room that a label's letters take. */
export function boxOf(label: Label, measure: Measure): Box {
  const length = measure(label.text, label.size, label.bold);
  const before = { start: 0, middle: length / 2, end: length }[label.anchor];
  const [above, height] = [0.78 * label.size, label.size];
  return label.turned
    ? { x: label.x - above, y: label.y + before - length, width: height, height: length }
    : { x: label.x - before, y: label.y - above, width: length, height };
}

/** Lines under one another, from `top`. */
export function stack(lines: readonly string[], top: number, style: Omit<Label, "text" | "y">): Label[] {
  return lines.map((text, at) => ({ ...style, text, y: top + (ASCENT + at * LEADING) * style.size }));
}

export function bottomOf(labels: readonly Label[], top: number): number {
  return labels.reduce((most, { y, size }) => Math.max(most, y + 0.3 * size), top);
}

export function widest(texts: readonly string[], size: number, measure: Measure): number {
  return texts.reduce((most, text) => Math.max(most, measure(text, size)), 0);
}
