import { axisAround, inAxisUnits, intervalOf, type NumberAxis } from "@/lib/charts/layout/axis";
import { markerOf, panelTitles, plainMarker, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { downColumns, sharedBy, type Cell, type Drawing, type Frame } from "@/lib/charts/layout/cell";
import { levelFact } from "@/lib/charts/layout/facts";
import { layOutGrid } from "@/lib/charts/layout/grid";
import type { LegendItem } from "@/lib/charts/layout/legend";
import { rowBox, rowNote, zeroRule } from "@/lib/charts/layout/row-marks";
import type { Dot, Range, Scene } from "@/lib/charts/layout/scene";
import { nounOf } from "@/lib/study/factor";
import { PERCENT } from "@/lib/study/metric";
import { counted } from "@/lib/text/format";
import { formatDelta, metricPhrase } from "@/lib/text/metric";
import type { MovementWords } from "@/lib/text/verdict";
import type { ForestRow, TransferChart, TransferPanel } from "./chart";
import { chanceStroke, countAxis, countWords, drawCounts } from "./counts";

/** The markers of an overall difference and of its parts, against the usual size. */
const SIZES = { overall: 1.2, part: 0.7 };

/** Whether a panel is wide enough to print each difference beside its interval. */
function printsDeltas(canvas: Canvas): boolean {
  return canvas.width / canvas.columns > 36 * canvas.font.label;
}

function deltaAxis(canvas: Canvas, { compare, baseline }: TransferChart, group: readonly TransferPanel[]): NumberAxis {
  const { metric } = group[0]!;
  const deltas = group.flatMap(({ rows }) => rows.flatMap(({ delta }) => (delta ? inAxisUnits(delta, metric) : [])));
  const title = `Δ ${metricPhrase(metric)} vs. ${valueOn(canvas, compare, baseline)}${metric.percent ? " (pp)" : ""}`;
  return { ...axisAround(canvas, deltas, { title, limits: canvas.xLimits, include: [0] }), signed: true };
}

function drawForest(canvas: Canvas, { across }: TransferChart, { rows, metric }: TransferPanel, frame: Frame): Drawing {
  const dots = rows.flatMap((row, at): Dot[] => {
    if (!row.delta) return [];
    const delta = inAxisUnits(row.delta, metric);
    const size = across === null ? 1 : SIZES[row.part === null ? "overall" : "part"];
    const marker = markerOf(canvas, row.compared, row.significant ? "solid" : "hollow", size);
    return [{ x: delta.mean, y: at, xInterval: intervalOf(canvas, delta), marker }];
  });
  const whole = frame.x.domain() as Range;
  const targets = rows.map(({ title, delta, finding, tasks, link }, at) => {
    const change = delta ? [levelFact("Change", delta, (value) => formatDelta(value, metric))] : [];
    return { box: rowBox(frame, at, whole), title, facts: [...change, finding, counted(tasks, "paired task")], link };
  });
  const stroke = { color: canvas.palette.grid, width: 2 * canvas.hairline };
  const dividers = rows.flatMap(({ part }, at) =>
    across !== null && part === null && at > 0 ? [{ x: whole, y: [at - 0.5, at - 0.5] as Range, stroke }] : [],
  );
  return { dots, targets, rules: [...dividers, zeroRule(canvas, frame)] };
}

function legendOf(canvas: Canvas, { across, panels }: TransferChart, words: MovementWords): LegendItem[][] {
  const chance = panels.some(({ rows }) => rows.some((row) => row.hurtByChance !== null));
  return [
    [
      { text: "significant", marker: plainMarker(canvas, "solid") },
      { text: "not significant", marker: plainMarker(canvas, "hollow") },
    ],
    across === null
      ? []
      : [
          { text: "overall", marker: plainMarker(canvas, "solid", SIZES.overall) },
          { text: `one ${nounOf(across)}`, marker: plainMarker(canvas, "solid", SIZES.part) },
        ],
    [
      { text: words.hurt, bar: "solid" },
      { text: words.helped, bar: "tint" },
      ...(chance ? [{ text: "hurt by chance", tick: chanceStroke(canvas) }] : []),
    ],
  ];
}

function rowName(canvas: Canvas, { compare, across }: TransferChart, { compared, part }: ForestRow): string {
  if (part !== null) return valueOn(canvas, across!, part);
  return valueOn(canvas, compare, compared) + (across === null ? "" : ", overall");
}

export default function layOutTransfer(chart: TransferChart, canvas: Canvas): Scene {
  const { panels } = chart;
  // Differences in points, or in tokens, compare across benchmarks; those on a benchmark's own scale of reward do not.
  const deltaOf = sharedBy(
    panels,
    ({ metric, factors }) => metric.percent || metric.kind !== "reward" || factors.benchmark,
    (group) => deltaAxis(canvas, chart, group),
  );
  const words = countWords(panels[0]?.metric ?? PERCENT, chart.whole);
  const counts = countAxis(
    canvas,
    panels.flatMap((panel) => panel.rows),
    printsDeltas(canvas) ? `Tasks ${chart.whole ? "that " : ""}${words.hurt} and ${words.helped}` : "Tasks",
  );
  const titles = panelTitles(canvas, panels);
  const cells = panels.map((panel, at): Cell[] => {
    const y = { rows: panel.rows.map((row) => rowName(canvas, chart, row)) };
    const x = deltaOf(panel);
    const deltas: Cell = {
      y,
      weight: 0.2,
      x: { title: x.title, extent: [0, 1], padding: [0, 0], ticks: [] },
      draw: (frame) => ({
        labels: panel.rows.map(({ delta }, row) =>
          rowNote(canvas, frame, row, formatDelta(delta?.mean ?? null, panel.metric), frame.x(0.6), "end"),
        ),
      }),
    };
    const rest = [
      ...(printsDeltas(canvas) ? [deltas] : []),
      { x: counts, y, draw: (frame: Frame) => drawCounts(canvas, panel, counts, frame, words) },
    ];
    const forest = { heading: { text: titles[at]!, span: 1 + rest.length }, x, y, weight: 1.45 };
    return [{ ...forest, draw: (frame) => drawForest(canvas, chart, panel, frame) }, ...rest];
  });
  const grid = downColumns(cells, canvas.columns).map((row) => ({ cells: row.flat() }));
  return layOutGrid(canvas, grid, legendOf(canvas, chart, words));
}
