import { groupBy } from "@/lib/system/collections";
import type { Canvas } from "./canvas";
import type { Frame } from "./cell";
import { boxAround, contains, overlap, type Box, type Dot, type Label, type Marks, type Shape } from "./scene";
import { boxOf, centredOn } from "./text";

const DIRECTIONS = [
  [1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [0, 1],
] as const;

function between(frame: Frame, [left, right]: readonly number[], [low, high]: readonly number[]): Box {
  // An interval may reach below zero, where a logarithmic axis has no place.
  const [x, y] = [frame.x(Math.max(left!, frame.x.domain()[0]!)), frame.y(high!)];
  return { x, y, width: frame.x(right!) - x, height: frame.y(low!) - y };
}

/** The intervals and reference lines. A label may cross none of them, since it would be struck through. */
function strokesOf(frame: Frame, { dots = [], rules = [] }: Marks): Box[] {
  return [
    ...dots.flatMap(({ x, yInterval }) => (yInterval ? [between(frame, [x, x], yInterval)] : [])),
    ...dots.flatMap(({ y, xInterval }) => (xInterval ? [between(frame, xInterval, [y, y])] : [])),
    ...rules.map(({ x, y }) => between(frame, x, y)),
  ].map(({ x, y, width, height }) => ({ x: x - 0.5, y: y - 0.5, width: width + 1, height: height + 1 }));
}

type Point = [number, number];

/** A straight line as a string of small boxes. */
function beadsAlong([x, y]: Point, [toX, toY]: Point, step: number): Box[] {
  const count = Math.ceil(Math.hypot(toX - x, toY - y) / step);
  return Array.from({ length: count }, (_, bead) =>
    boxAround(x + ((toX - x) * bead) / count, y + ((toY - y) * bead) / count, 0.5),
  );
}

/** The plot's lines. A label avoids them where it can. */
function beadsOf(frame: Frame, { lines = [] }: Marks, step: number): Box[] {
  return lines.flatMap(({ points }) => {
    const corners = points.map(({ x, y }): Point => [frame.x(x), frame.y(y)]);
    return corners.slice(1).flatMap((to, at) => beadsAlong(corners[at]!, to, step));
  });
}

const touches = (some: readonly Box[], others: readonly Box[]): boolean =>
  some.some((one) => others.some((other) => overlap(one, other)));

interface Named {
  dot: Dot;
  text: string;
}

/** `iteration 15–18, 20`. */
function listed(texts: readonly string[]): string {
  const follows = (at: number): boolean =>
    /^\d+$/.test(texts[at] ?? "") && Number(/(?:^| )(\d+)$/.exec(texts[at - 1] ?? "")?.[1]) + 1 === Number(texts[at]);
  return texts
    .map((text, at) => {
      if (follows(at) && follows(at + 1)) return "";
      return (at === 0 ? "" : follows(at) && follows(at - 1) ? "–" : ", ") + text;
    })
    .join("");
}

/** Like markers that cover one another share a label, since no leader could tell them apart. It is at the largest. */
export function heaped(frame: Frame, named: readonly Named[]): Named[] {
  const covers = ({ dot: one }: Named, { dot: other }: Named): boolean =>
    one.marker.shape === other.marker.shape &&
    one.marker.color === other.marker.color &&
    Math.hypot(frame.x(one.x) - frame.x(other.x), frame.y(one.y) - frame.y(other.y)) < 1.5 * one.marker.radius;
  const tops: Named[] = [];
  for (const item of named.toSorted((one, other) => other.dot.marker.radius - one.dot.marker.radius)) {
    if (!tops.some((top) => covers(top, item))) tops.push(item);
  }
  return Array.from(
    groupBy(named, (item) => tops.find((top) => top === item || covers(top, item))!),
    ([{ dot }, own]) => ({ dot, text: listed(own.map(({ text }) => text)) }),
  );
}

interface Place {
  labels: Label[];
  box: Box;
  leader?: Shape;
  /** The room that the leader takes. */
  trail: Box[];
}

/** Lines of text, one under the other, whose middle is at the point's height. */
function placeAt(canvas: Canvas, lines: readonly string[], [x, y]: Point, anchor: Label["anchor"]): Place {
  const size = canvas.font.note;
  const labels = lines.map((text, at): Label => {
    const middle = y + (at - (lines.length - 1) / 2) * 1.15 * size;
    return { text, x, y: centredOn(middle, size), size, anchor, color: canvas.palette.ink };
  });
  const boxes = labels.map((label) => boxOf(label, canvas.measure));
  const widest = boxes.reduce((one, other) => (other.width > one.width ? other : one));
  const [top, bottom] = [boxes[0]!.y, boxes.at(-1)!.y + boxes.at(-1)!.height];
  const box = { x: widest.x - 0.15 * size, y: top, width: widest.width + 0.3 * size, height: bottom - top };
  return { labels, box, trail: [] };
}

function placesBeside(canvas: Canvas, frame: Frame, dot: Dot, lines: readonly string[]): Place[] {
  const size = canvas.font.note;
  const reach = dot.marker.radius + 0.35 * size;
  return DIRECTIONS.map(([across, down]) => {
    const at: Point = [
      frame.x(dot.x) + across * reach * (down ? 0.7 : 1),
      frame.y(dot.y) + down * (reach + 0.4 * size),
    ];
    return placeAt(canvas, lines, at, (["end", "middle", "start"] as const)[across + 1]!);
  });
}

/** In ems, and in degrees. No leader is level or upright, where it would pass for an interval. */
const LEADER_LENGTHS = [1.2, 2, 3, 4, 5];
const LEADER_ANGLES = [45, 25, 65].flatMap((angle) => [-angle, 180 + angle, angle, 180 - angle]);

function placesAway(canvas: Canvas, frame: Frame, dot: Dot, lines: readonly string[]): Place[] {
  const size = canvas.font.note;
  const stroke = { color: canvas.palette.muted, width: canvas.hairline };
  return LEADER_LENGTHS.flatMap((length) =>
    LEADER_ANGLES.flatMap((degrees) => {
      const [across, down] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const out = (far: number): Point => [frame.x(dot.x) + across * far, frame.y(dot.y) + down * far];
      const [from, to] = [out(1.3 * dot.marker.radius), out(dot.marker.radius + length * size)];
      const led = { leader: { kind: "line", from, to, stroke } as const, trail: beadsAlong(from, to, size / 4) };
      return [
        placeAt(canvas, lines, [to[0] + Math.sign(across) * 0.2 * size, to[1]], across > 0 ? "start" : "end"),
        placeAt(canvas, lines, [to[0], to[1] + Math.sign(down) * 0.65 * size], "middle"),
      ].map((place) => ({ ...place, ...led }));
    }),
  );
}

const onOneLine = (text: string): string[] => [text];
const onTwoLines = (text: string): string[] => text.replace(" · ", " ·\n").split("\n");
const ATTEMPTS = [onOneLine, onTwoLines].flatMap((linesOf) =>
  [placesBeside, placesAway].map((placesOf) => ({ linesOf, placesOf })),
);

/**
 * Names dots, clear of the marks and of one another: right beside them, or else at the end of a short leader, or else
 * on two lines. A dot that finds no room is left to the legend.
 */
export function labelDots(
  canvas: Canvas,
  frame: Frame,
  marks: Marks,
  named: Named[],
): { labels: Label[]; shapes: Shape[]; isWhole: boolean } {
  const dots = marks.dots ?? [];
  const markers = dots.map(({ x, y, marker }) => boxAround(frame.x(x), frame.y(y), 1.1 * marker.radius));
  const middles = dots.map(({ x, y, marker }) => boxAround(frame.x(x), frame.y(y), 0.5 * marker.radius));
  const obstacles = [...markers, ...strokesOf(frame, marks)];
  const beads = beadsOf(frame, marks, canvas.font.note / 2);
  const placed = new Map<Named, Place>();
  const isFree = ({ box, trail }: Place): boolean =>
    [...placed.values()].every((other) => !touches([box, ...trail], [other.box, ...other.trail]));
  for (const { linesOf, placesOf } of ATTEMPTS) {
    const choices = named
      .filter((item) => !placed.has(item))
      .map((item) => {
        // No leader could leave a marker without crossing those that touch it, but through a middle it would name that one.
        const others = markers.map((box, at) => (overlap(box, markers[dots.indexOf(item.dot)]!) ? middles[at]! : box));
        const places = placesOf(canvas, frame, item.dot, linesOf(item.text)).filter(
          ({ box, trail }) => contains(frame.box, box) && !touches([box], obstacles) && !touches(trail, others),
        );
        return { item, places };
      });
    for (const { item, places } of choices.sort((one, other) => one.places.length - other.places.length)) {
      const free = places.filter(isFree);
      const best = free.find(({ box }) => !touches([box], beads)) ?? free[0];
      if (best) placed.set(item, best);
    }
  }
  const places = [...placed.values()];
  return {
    labels: places.flatMap(({ labels }) => labels),
    shapes: places.flatMap(({ leader }) => leader ?? []),
    isWhole: placed.size === named.length,
  };
}
