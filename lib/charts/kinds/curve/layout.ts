import { exactly } from "@/lib/charts/chart";
import { axisAround, axisTitle, inAxisUnits, outcomeAxis } from "@/lib/charts/layout/axis";
import { markerOf, nameOn, plainMarker, type Canvas } from "@/lib/charts/layout/canvas";
import type { Drawing, Frame } from "@/lib/charts/layout/cell";
import { dotTarget, metricFact, referenceStroke } from "@/lib/charts/layout/facts";
import { layOutGrid } from "@/lib/charts/layout/grid";
import { labelDots } from "@/lib/charts/layout/point-labels";
import type { Dot, Marker, Range, Scene } from "@/lib/charts/layout/scene";
import type { CurveChart } from "./chart";

export default function layOutCurve(chart: CurveChart, canvas: Canvas): Scene {
  const { metric, cost, interfaces } = chart;
  const placeable = ({ x }: { x: number }): boolean => x > 0 || !cost.log;
  const level = (reward: number): number => inAxisUnits(exactly(reward), metric).mean;
  const pathMarker = (current?: boolean): Marker => ({
    ...plainMarker(canvas, current ? "ring" : "solid", current ? 1.35 : 0.55),
    color: canvas.palette.ink,
  });
  const path = chart.points.filter(placeable).map((point) => ({ ...point, marker: pathMarker(point.current) }));
  const fixed = interfaces.map((each) => ({ ...each, name: each.interface, marker: markerOf(canvas, each.interface) }));
  const free = fixed.filter((each) => !placeable(each));
  const points = [...path, ...fixed.filter(placeable)];
  const stroke = { color: canvas.palette.ink, width: 1.6 * canvas.hairline };
  const draw = (frame: Frame): Drawing => {
    const dots = points.map(({ x, reward, marker }): Dot => ({ x, y: level(reward), marker }));
    const rules = free.map(({ name, reward }) => {
      const y = level(reward);
      return { x: frame.x.domain() as Range, y: [y, y] as Range, stroke: referenceStroke(canvas, name) };
    });
    const marks = { dots, rules, lines: [{ points: dots.slice(0, path.length), stroke }] };
    const named = path.flatMap(({ current, name }, at) => (current ? [{ dot: dots[at]!, text: name }] : []));
    const targets = points.map(({ name, x, reward }, at) =>
      dotTarget(frame, dots[at]!, {
        title: name,
        facts: [metricFact(exactly(reward), metric), metricFact(exactly(x), cost)],
      }),
    );
    const { labels, shapes } = labelDots(canvas, frame, marks, named);
    return { ...marks, targets, labels, shapes };
  };
  const x = axisAround(
    canvas,
    points.map((point) => exactly(point.x)),
    { title: axisTitle(cost.label, cost.log), log: cost.log },
  );
  const y = outcomeAxis(
    canvas,
    [...points, ...free].map(({ reward }) => exactly(reward)),
    metric,
  );
  const keys = fixed.map((each) => ({
    text: nameOn(canvas, each.name),
    ...(placeable(each) ? { marker: each.marker } : { stroke: referenceStroke(canvas, each.name) }),
  }));
  const room: Range = [1.8 * canvas.font.label, 1.8 * canvas.font.label];
  return layOutGrid(
    canvas,
    [{ cells: [{ x: { ...x, padding: room }, y: { ...y, padding: room }, draw }] }],
    [[{ text: chart.name, stroke, marker: pathMarker() }], keys],
  );
}
