import { inAxisUnits, intervalOf, type NumberAxis } from "@/lib/charts/layout/axis";
import { markerOf, panelTitles, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { downColumns, type Cell, type Drawing, type Frame } from "@/lib/charts/layout/cell";
import { referenceStroke } from "@/lib/charts/layout/facts";
import { layOutGrid } from "@/lib/charts/layout/grid";
import { rowBar, rowBox, rowNote } from "@/lib/charts/layout/row-marks";
import type { Range, Scene } from "@/lib/charts/layout/scene";
import { widest } from "@/lib/charts/layout/text";
import { formatValue } from "@/lib/text/metric";
import type { ResultsChart, ResultsPanel } from "./chart";
import { meanAxes, meanTarget } from "./marks";

const valuesOf = ({ marks, metric }: ResultsPanel): string[] =>
  marks.map(({ outcome }) => formatValue(outcome.mean, metric));

function drawRows(canvas: Canvas, chart: ResultsChart, panel: ResultsPanel, axis: NumberAxis, frame: Frame): Drawing {
  const { marks, metric, reference } = panel;
  const rows = marks.map((mark, at) => ({ ...mark, at, level: inAxisUnits(mark.outcome, metric) }));
  const half = Math.min(0.3, (1.1 * canvas.font.label) / (frame.y(1) - frame.y(0)));
  const right = frame.box.x + frame.box.width;
  return {
    bars: (chart.bars ? rows : []).map(({ compared, level, at }) => ({
      ...rowBar(canvas, frame, at, [0, level.mean], compared, "tint"),
      y: [at - half, at + half],
    })),
    rules: rows
      .filter(({ compared }) => compared === reference)
      .map(({ compared, level: { mean } }) => ({
        x: [mean, mean],
        y: frame.y.domain() as Range,
        stroke: referenceStroke(canvas, compared),
      })),
    dots: rows.map(({ compared, level, at }) => {
      const ends = intervalOf(canvas, level);
      const xInterval: Range | null = ends && [ends[0], Math.min(ends[1], axis.extent[1])];
      return { x: level.mean, y: at, xInterval, marker: markerOf(canvas, compared) };
    }),
    labels: valuesOf(panel).map((text, at) => rowNote(canvas, frame, at, text, right, "end")),
    targets: rows.map((row) =>
      meanTarget(
        rowBox(frame, row.at, frame.x.domain() as Range),
        valueOn(canvas, chart.compare, row.compared),
        row,
        metric,
      ),
    ),
  };
}

/** A named row for each mean, with its number at the right, clear of the grid lines. */
export function layOutRows(chart: ResultsChart, canvas: Canvas): Scene {
  const { panels, compare } = chart;
  const { note } = canvas.font;
  const room = widest(panels.flatMap(valuesOf), note, canvas.measure) + 1.5 * note;
  const axisOf = meanAxes(canvas, chart, (axis) => ({
    ...axis,
    padding: [axis.padding[0], room],
    bounds: [axis.bounds?.[0] ?? -Infinity, axis.extent[1]],
  }));
  const titles = panelTitles(canvas, panels);
  const cells = panels.map((panel, at): Cell => ({
    heading: { text: titles[at]!, span: 1 },
    x: axisOf(panel),
    y: { rows: panel.marks.map(({ compared }) => valueOn(canvas, compare, compared)) },
    draw: (frame) => drawRows(canvas, chart, panel, axisOf(panel), frame),
  }));
  const grid = downColumns(cells, canvas.columns).map((row) => ({ cells: row }));
  return layOutGrid(canvas, grid, []);
}
