import { overlap, type Box } from "./scene";

export type Point = [x: number, y: number];

const centreOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

/** The part of a convex polygon that is no further from `own` than from `other`. */
function nearer(polygon: readonly Point[], own: Point, other: Point): Point[] {
  const excess = ([x, y]: Point): number =>
    (x - own[0]) ** 2 + (y - own[1]) ** 2 - (x - other[0]) ** 2 - (y - other[1]) ** 2;
  return polygon.flatMap((from, at): Point[] => {
    const to = polygon[(at + 1) % polygon.length]!;
    const [start, end] = [excess(from), excess(to)];
    const share = start / (start - end);
    const crossing: Point[] =
      start * end < 0 ? [[from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]] : [];
    return start <= 0 ? [from, ...crossing] : crossing;
  });
}

/** Where markers' boxes overlap, the part of this one that is nearest to its own marker. Null when it touches none. */
export function ownPart(box: Box, all: readonly Box[]): Point[] | null {
  const neighbours = all.filter((other) => other !== box && overlap(box, other));
  const { x, y, width, height } = box;
  const corners: Point[] = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  return neighbours.length === 0
    ? null
    : neighbours.reduce((part, other) => nearer(part, centreOf(box), centreOf(other)), corners);
}
