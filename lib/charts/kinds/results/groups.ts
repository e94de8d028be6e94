import { inAxisUnits, intervalOf, type NumberAxis } from "@/lib/charts/layout/axis";
import { markerOf, panelTitles, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { panelGrid, type Cell, type Drawing, type Frame } from "@/lib/charts/layout/cell";
import { drawReferences, referenceStroke } from "@/lib/charts/layout/facts";
import { layOutGrid } from "@/lib/charts/layout/grid";
import type { LegendItem } from "@/lib/charts/layout/legend";
import type { Range, Scene } from "@/lib/charts/layout/scene";
import { widest } from "@/lib/charts/layout/text";
import { clamp } from "@/lib/stats/sample";
import { valueOf, withoutFactor } from "@/lib/study/condition";
import { labelOf } from "@/lib/study/factor";
import { formatFactor } from "@/lib/text/condition";
import { wrap } from "@/lib/text/wrap";
import type { ResultsChart, ResultsPanel } from "./chart";
import { meanAxes, meanTarget } from "./marks";
import { AXIS_WIDTH, MARK_WIDTH, sideBySide } from "./side-by-side";

export type GroupedChart = ResultsChart & { group: string };

/** The share of its place that a group takes, and the most that one mean takes, in ems. */
const [GROUP_SHARE, WIDEST_MARK] = [0.8, 2.6];

const standing = ({ marks, reference }: ResultsPanel): ResultsPanel["marks"] =>
  marks.filter(({ compared }) => compared !== reference);

const namesOf = ({ names }: Canvas, group: string, own: readonly ResultsPanel[]): string[] =>
  own.map(({ factors }) => formatFactor(group, valueOf(factors, group), names));

/** Whether every group has room for its name and its marks. */
export function groupsFit({ panels, group }: GroupedChart, canvas: Canvas): boolean {
  const em = canvas.font.label;
  return sideBySide(panels, group).every((own) => {
    const place = (canvas.width / canvas.columns - AXIS_WIDTH * em) / own.length;
    const marks = Math.max(...own.map((panel) => standing(panel).length)) * MARK_WIDTH * em;
    return place >= Math.max(marks / GROUP_SHARE, widest(namesOf(canvas, group, own), em, canvas.measure) + 0.7 * em);
  });
}

function drawGroups(
  canvas: Canvas,
  { compare, group, bars }: GroupedChart,
  own: ResultsPanel[],
  frame: Frame,
): Drawing {
  const { metric, marks, reference } = own[0]!;
  const unit = frame.x(1) - frame.x(0);
  const most = Math.max(...own.map((panel) => standing(panel).length));
  const step = Math.min(GROUP_SHARE / most, (WIDEST_MARK * canvas.font.label) / unit);
  const placed = own.flatMap((panel, place) =>
    standing(panel).map((mark, at, all) => ({
      mark,
      x: place + (at - (all.length - 1) / 2) * step,
      level: inAxisUnits(mark.outcome, metric),
      marker: markerOf(canvas, mark.compared),
      title: `${valueOn(canvas, compare, mark.compared)} · ${valueOn(canvas, group, valueOf(panel.factors, group))}`,
    })),
  );
  const shared = marks
    .filter(({ compared }) => compared === reference)
    .map((mark) => ({ ...mark, title: valueOn(canvas, compare, mark.compared) }));
  const { targets, ...lines } = drawReferences(canvas, frame, shared, metric);
  const { y, height } = frame.box;
  const [low, high] = frame.y.domain() as Range;
  return {
    ...lines,
    bars: (bars ? placed : []).map(({ x, level, marker: { color } }) => ({
      x: [x - 0.44 * step, x + 0.44 * step] as Range,
      y: [0, level.mean] as Range,
      color,
      fill: "tint",
    })),
    // A plot fades the intervals of many dots, which would be lost against bars.
    rules: [
      ...lines.rules,
      ...placed.flatMap(({ x, level, marker }) => {
        const ends = intervalOf(canvas, level)?.map((end) => clamp(end, low, high)) as Range | undefined;
        const stroke = { color: bars ? canvas.palette.ink : marker.color, width: (bars ? 1.2 : 1.5) * canvas.hairline };
        return ends ? [{ x: [x, x] as Range, y: ends, stroke }] : [];
      }),
    ],
    dots: placed.map(({ x, level, marker }) => ({ x, y: level.mean, marker })),
    // The line lies under the means' own targets, lest it take the pointer from one that is level with it.
    targets: [
      ...targets,
      ...placed.map(({ x, mark, title }) =>
        meanTarget({ x: frame.x(x - step / 2), y, width: step * unit, height }, title, mark, metric),
      ),
    ],
  };
}

function legendOf(canvas: Canvas, { panels, compare }: GroupedChart): LegendItem[] {
  // The fullest group gives the order.
  const fullest = panels.toSorted((one, other) => other.marks.length - one.marks.length);
  const marked = new Set(fullest.flatMap(standing).map(({ compared }) => compared));
  const dashed = new Set(panels.flatMap(({ reference }) => reference ?? []));
  return [...new Set([...dashed, ...marked])].map((name) => ({
    text: valueOn(canvas, compare, name),
    ...(marked.has(name) && { marker: markerOf(canvas, name) }),
    ...(dashed.has(name) && { stroke: referenceStroke(canvas, name) }),
  }));
}

/** Upright means, in a group for each value of one factor. Each has its marker, so that bars read in greyscale. */
export function layOutGroups(chart: GroupedChart, canvas: Canvas): Scene {
  const { group } = chart;
  const plots = sideBySide(chart.panels, group);
  const yOf = meanAxes(canvas, chart);
  const titles = panelTitles(
    canvas,
    plots.map(([first]) => ({ factors: withoutFactor(first!.factors, group) })),
  );
  const { title: size } = canvas.font;
  const [title = ""] = wrap(labelOf(group), { width: 16 * size, size, maxLines: 1 }, canvas.measure);
  const cells = plots.map((own, at): Cell => {
    const names = namesOf(canvas, group, own);
    const x: NumberAxis = { title, names, ticks: [...own.keys()], extent: [-0.5, own.length - 0.5], padding: [0, 0] };
    return { title: titles[at]!, x, y: yOf(own[0]!), draw: (frame) => drawGroups(canvas, chart, own, frame) };
  });
  const grid = panelGrid(
    cells,
    plots.map(([first]) => first!),
    canvas.columns,
  ).map((row) => ({ cells: row, weight: 0.65 }));
  const scene = layOutGrid(canvas, grid, [legendOf(canvas, chart)]);
  // A grid line through the middle of a group would read as an interval.
  return { ...scene, plots: scene.plots.map((plot) => ({ ...plot, x: { ...plot.x, ticks: [] } })) };
}
