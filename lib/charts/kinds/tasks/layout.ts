import { exactly } from "@/lib/charts/chart";
import { axisAround, inAxisUnits, type NumberAxis } from "@/lib/charts/layout/axis";
import { markerOf, panelTitles, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { chunks, sharedBy, type Cell, type Drawing, type Frame } from "@/lib/charts/layout/cell";
import { layOutGrid } from "@/lib/charts/layout/grid";
import { rowBar, rowBox, rowNote, zeroRule } from "@/lib/charts/layout/row-marks";
import type { Box, Range, Scene, Shape, Target } from "@/lib/charts/layout/scene";
import { widest } from "@/lib/charts/layout/text";
import { sum } from "@/lib/stats/sample";
import { counted, formatNumber } from "@/lib/text/format";
import { describeChange, formatDelta, formatValue, metricPhrase } from "@/lib/text/metric";
import { blockRows, namesTasks } from "./arrangement";
import type { ChangeBar, TasksChart, TasksPanel } from "./chart";

const heightOf = ({ change }: ChangeBar, { metric }: TasksPanel): number => inAxisUnits(exactly(change), metric).mean;

/** The tasks that rose, stayed the same, and fell. */
function countsOf({ bars }: TasksPanel): [number, number, number] {
  const moving = (way: number): number => sum(bars.map(({ change, count }) => (Math.sign(change) === way ? count : 0)));
  return [moving(1), moving(0), moving(-1)];
}

const totalOf = (panel: TasksPanel): number => sum(countsOf(panel));

function movesOf(panel: TasksPanel): string {
  const [rose, , fell] = countsOf(panel);
  return `${formatNumber(rose)} rose, ${formatNumber(fell)} fell`;
}

function taskTarget(box: Box, { task, change }: ChangeBar, { metric, compared }: TasksPanel): Target {
  const { id, before, after, link } = task!;
  const facts = [
    describeChange(change, metric),
    `From ${formatValue(before, metric)} to ${formatValue(after, metric)} under ${compared}`,
  ];
  return { box, title: id, facts, link, action: "Click to compare its episodes" };
}

function drawRows(canvas: Canvas, panel: TasksPanel, frame: Frame): Drawing {
  const { bars, compared, metric } = panel;
  const right = frame.box.x + frame.box.width;
  return {
    bars: bars.map((bar, at) => rowBar(canvas, frame, at, [0, heightOf(bar, panel)], compared, "solid")),
    rules: [zeroRule(canvas, frame)],
    labels: bars.map(({ change }, at) => rowNote(canvas, frame, at, formatDelta(change, metric), right, "end")),
    targets: bars.map((bar, at) => taskTarget(rowBox(frame, at, frame.x.domain() as Range), bar, panel)),
  };
}

function drawColumns(canvas: Canvas, panel: TasksPanel, frame: Frame): Drawing {
  const { bars, compared, roseLink, fellLink } = panel;
  const strip = (from: number, count: number): Box => ({
    ...frame.box,
    x: frame.x(from),
    width: frame.x(from + count) - frame.x(from),
  });
  let next = 0;
  const placed = bars.map((bar) => ({ bar, box: strip((next += bar.count) - bar.count, bar.count) }));
  const { color } = markerOf(canvas, compared);
  const shapes = placed
    .filter(({ bar }) => bar.change !== 0)
    .map(({ bar, box }): Shape => {
      const [zero, end] = [frame.y(0), frame.y(heightOf(bar, panel))];
      // Shared bars overlap towards their end of the plot, since those that merely touch show a seam.
      const [from, to] = bar.task
        ? [box.x + 0.1 * box.width, box.x + 0.9 * box.width]
        : bar.change > 0
          ? [frame.box.x, box.x + box.width]
          : [box.x, frame.x(totalOf(panel))];
      return {
        kind: "shade",
        color,
        box: { x: from, width: to - from, y: Math.min(zero, end), height: Math.abs(end - zero) },
      };
    });
  const [rose, same, fell] = countsOf(panel);
  const sides = [
    { from: 0, count: rose, verb: "rose", link: roseLink },
    { from: rose + same, count: fell, verb: "fell", link: fellLink },
  ];
  const stroke = { color: canvas.palette.axis, width: 1.2 * canvas.hairline };
  return {
    shapes,
    rules: [{ x: frame.x.domain() as Range, y: [0, 0], stroke }],
    targets: bars[0]!.task
      ? placed.map(({ bar, box }) => taskTarget(box, bar, panel))
      : sides
          .filter(({ count }) => count > 0)
          .map(({ from, count, verb, link }) => ({
            box: strip(from, count),
            title: compared,
            facts: [`${formatNumber(count)} of ${counted(rose + same + fell, "task")} ${verb}`],
            link,
          })),
  };
}

function changeAxis(canvas: Canvas, chart: TasksChart, own: readonly TasksPanel[]): NumberAxis {
  const { metric } = own[0]!;
  const { title: size, note } = canvas.font;
  const levels = own.flatMap((panel) => panel.bars.map((bar) => exactly(heightOf(bar, panel))));
  const unit = metric.percent ? " (pp)" : "";
  const axis = { ...axisAround(canvas, levels, { title: "", include: [0] }), signed: true };
  if (!namesTasks(chart)) {
    // These plots are low, and the caption names the metric too.
    const title = `Δ ${metricPhrase(metric)}${unit}`;
    return { ...axis, title: canvas.measure(title, size) <= 7.5 * size ? title : `Change${unit}` };
  }
  const texts = own.flatMap(({ bars }) => bars.map(({ change }) => formatDelta(change, metric)));
  return {
    ...axis,
    title: `Δ ${metricPhrase(metric)} vs. ${valueOn(canvas, chart.compare, chart.baseline)}${unit}`,
    padding: [axis.padding[0], widest(texts, note, canvas.measure) + 1.2 * note],
    bounds: [-Infinity, axis.extent[1]],
  };
}

function tasksAxis(canvas: Canvas, { compare, baseline }: TasksChart, total: number): NumberAxis {
  return {
    title: `Tasks, sorted by change from ${valueOn(canvas, compare, baseline)}`,
    extent: [0, total],
    padding: [0, 0],
    ticks: total < 10 ? [...Array(total + 1).keys()] : undefined,
  };
}

export default function layOutTasks(chart: TasksChart, canvas: Canvas): Scene {
  const { panels, compare } = chart;
  const changeOf = sharedBy(
    panels,
    ({ metric, factors }) => metric.percent || metric.kind !== "reward" || factors.benchmark,
    (own) => changeAxis(canvas, chart, own),
  );
  const settings = panelTitles(canvas, panels);
  const settingOf = (panel: TasksPanel): string => settings[panels.indexOf(panel)]!;
  const nameOf = (panel: TasksPanel): string => valueOn(canvas, compare, panel.compared);
  const titleOf = (panel: TasksPanel): string => [settingOf(panel), nameOf(panel)].filter(Boolean).join(" · ");
  if (namesTasks(chart)) {
    const cells = panels.map((panel): Cell => ({
      title: `${titleOf(panel)}: ${movesOf(panel)}`,
      x: changeOf(panel),
      y: { rows: panel.bars.map(({ task }) => task!.id) },
      draw: (frame) => drawRows(canvas, panel, frame),
    }));
    return layOutGrid(
      canvas,
      cells.map((cell) => ({ cells: [cell] })),
      [],
    );
  }
  const tasksOf = sharedBy(
    panels,
    ({ factors }) => factors.benchmark,
    (own) => tasksAxis(canvas, chart, Math.max(...own.map(totalOf))),
  );
  const blocks = blockRows(chart);
  const grid = (blocks ?? [panels]).flatMap((own) =>
    chunks(own, canvas.columns).map((row, line) => ({
      weight: panels.length > 1 ? 0.5 : 0.6,
      stacked: true,
      cells: row.map((panel, at): Cell => ({
        ...(blocks && line + at === 0 && { heading: { text: settingOf(panel), span: row.length } }),
        title: blocks ? nameOf(panel) : titleOf(panel),
        note: movesOf(panel),
        x: tasksOf(panel),
        y: changeOf(panel),
        draw: (frame) => drawColumns(canvas, panel, frame),
      })),
    })),
  );
  return layOutGrid(canvas, grid, []);
}
