import { axisAround, axisTitle, inAxisUnits, intervalOf, outcomeAxis, type NumberAxis } from "@/lib/charts/layout/axis";
import { markerOf, panelTitles, plainMarker, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { chunks, panelGrid, sharedBy, type Cell, type Drawing, type Frame } from "@/lib/charts/layout/cell";
import { dotTarget, drawReferences, metricFact, referenceStroke } from "@/lib/charts/layout/facts";
import { layOutGrid } from "@/lib/charts/layout/grid";
import type { LegendItem } from "@/lib/charts/layout/legend";
import { heaped, labelDots } from "@/lib/charts/layout/point-labels";
import {
  FILLS,
  type Dot,
  type Fill,
  type Marker,
  type Range,
  type Scene,
  type Stroke,
} from "@/lib/charts/layout/scene";
import type { Factors } from "@/lib/study/condition";
import { ABSENT, builtInFactor } from "@/lib/study/factor";
import { commonFactors, describeFactor, describeFactors, distinctTitles, formatFactor } from "@/lib/text/condition";
import { counted, formatShare } from "@/lib/text/format";
import { breakMark, brokenAxis, stepsWithin } from "./axis-break";
import type { CostChart, CostPoint } from "./chart";
import { isPlain, leavesValueToKey, pointNames } from "./names";
import { encodeFactors, isPriced, type DrawnPanel, type FactorEncoding, type Priced } from "./panels";

/** The compared value sets a marker's shape and colour, and the other factors its fill and size. */
interface Markers {
  marker(point: CostPoint): Marker;
  legend: LegendItem[][];
}

function markersOf(canvas: Canvas, { sized, filled, fills }: FactorEncoding): Markers {
  const sizes = sized?.values ?? [];
  const fillOf = (factors: Factors): Fill =>
    FILLS[fills.findIndex((each) => filled.every((name) => each[name] === factors[name]))]!;
  const scaleOf = (size: string | undefined): number =>
    size === undefined ? 1 : 0.65 + (0.65 * sizes.indexOf(size)) / (sizes.length - 1);
  const titles = distinctTitles(fills, canvas.names);
  const byFill = fills.map((_, at) => ({
    text: titles[at] || valueOn(canvas, filled[0] ?? "", ABSENT),
    marker: plainMarker(canvas, FILLS[at]!),
  }));
  // One key says what the numbers are: `200, 1,000 skills` or `temperature 0.2, 0.7`.
  const explains = sized && builtInFactor(sized.name)?.counts ? sizes.length - 1 : 0;
  const bySize = sizes.map((size, at) => ({
    text: (at === explains ? describeFactor : formatFactor)(sized!.name, size, canvas.names),
    marker: plainMarker(canvas, "solid", scaleOf(size)),
  }));
  return {
    marker: ({ compared, factors }) =>
      markerOf(canvas, compared, fillOf(factors), scaleOf(sized ? factors[sized.name] : undefined)),
    legend: [byFill, bySize].filter((group) => group.length > 1),
  };
}

/** Steps, since nothing is known between two conditions. They start from a condition that costs nothing, if any. */
function frontierOf({ rivals, metric }: DrawnPanel): { x: number; y: number }[] {
  const best = rivals.filter((point) => point.frontier && point.cost).sort((a, b) => a.cost!.mean - b.cost!.mean);
  const corners = best.map((point) => ({ x: point.cost!.mean, y: inAxisUnits(point.outcome, metric).mean }));
  return corners
    .flatMap((corner, at) => (at ? [{ x: corner.x, y: corners[at - 1]!.y }, corner] : [corner]))
    .filter(({ x }) => x > 0);
}

function frontierStroke({ palette, hairline }: Canvas): Stroke {
  return { color: palette.muted, width: 5 * hairline, opacity: 0.28 };
}

function drawPanel(
  canvas: Canvas,
  chart: CostChart,
  panel: DrawnPanel,
  priced: readonly Priced[],
  markers: Markers,
  frame: Frame,
): Drawing & { allNamed: boolean } {
  const titleOf = ({ compared, factors }: CostPoint): string =>
    [describeFactor(chart.compare, compared), ...commonFactors([factors])].join(" · ");
  const dots = priced.map((point): Dot => {
    const outcome = inAxisUnits(point.outcome, panel.metric);
    const intervals = { xInterval: intervalOf(canvas, point.cost), yInterval: intervalOf(canvas, outcome) };
    return { x: point.cost.mean, y: outcome.mean, ...intervals, marker: markers.marker(point) };
  });
  const free = panel.points.filter((point) => !isPriced(point)).map((point) => ({ ...point, title: titleOf(point) }));
  const references = drawReferences(canvas, frame, free, panel.metric);
  const steps = stepsWithin(frontierOf(panel), frame.x.domain() as Range);
  const marks = { ...references, dots, lines: [{ points: steps, stroke: frontierStroke(canvas) }] };
  const targets = priced.map((point, at) => {
    const { frontierShare = null } = point;
    const facts = [
      metricFact(point.outcome, panel.metric),
      metricFact(point.cost, chart.cost),
      counted(point.tasks, "task"),
    ];
    if (point.frontier) facts.push("On the Pareto frontier");
    if (frontierShare !== null) facts.push(`On the frontier in ${formatShare(frontierShare)} of bootstrap draws`);
    return dotTarget(frame, dots[at]!, { title: titleOf(point), facts, link: point.link });
  });
  const all = panel.points.filter(isPriced);
  const names = pointNames(canvas, chart, all);
  const texts = priced.flatMap((point, at) => {
    const text = names[all.indexOf(point)]!;
    return text === null ? [] : { dot: dots[at]!, text };
  });
  const { isWhole, ...named } = labelDots(canvas, frame, marks, heaped(frame, texts));
  const action = "Click to see it large";
  const whole = { box: frame.box, title: describeFactors(panel.factors), facts: [], link: panel.link, action };
  return {
    ...marks,
    ...named,
    targets: chart.small ? [whole] : [...references.targets, ...targets],
    allNamed: texts.length === priced.length && isWhole,
  };
}

function comparedKeys(canvas: Canvas, { compare }: CostChart, points: readonly CostPoint[]): LegendItem[] {
  const dotted = new Set(points.filter(isPriced).map(({ compared }) => compared));
  const keys = points.map((point): LegendItem => {
    const text = valueOn(canvas, compare, point.compared);
    if (isPriced(point)) return { text, marker: markerOf(canvas, point.compared) };
    const note = !point.cost ? " (cost unknown)" : dotted.has(point.compared) ? " (no cost)" : "";
    return { text: text + note, stroke: referenceStroke(canvas, point.compared) };
  });
  return [...new Map(keys.map((key) => [JSON.stringify(key), key])).values()];
}

export default function layOutCost(chart: CostChart, canvas: Canvas): Scene {
  const { cost } = chart;
  const encoding = encodeFactors(chart);
  const { panels } = encoding;
  // The fullest panel sets the order of the legend.
  const points = panels
    .toSorted((one, other) => other.points.length - one.points.length)
    .flatMap((panel) => panel.points);
  const markers = markersOf(canvas, encoding);
  const fitting = { title: axisTitle(cost.label, cost.log), log: cost.log, limits: canvas.xLimits };
  const axisOf = (own: readonly Priced[]): NumberAxis =>
    axisAround(
      canvas,
      own.map((point) => point.cost),
      fitting,
    );
  const x = axisOf(points.filter(isPriced));
  const yOf = sharedBy(
    panels,
    (panel) => panel.factors.benchmark,
    (group) =>
      outcomeAxis(
        canvas,
        group.flatMap((panel) => panel.points.map(({ outcome }) => outcome)),
        group[0]!.metric,
      ),
  );
  const titles =
    chart.small && panels.length === 1 ? [describeFactors(panels[0]!.factors)] : panelTitles(canvas, panels);
  const priced = panels.map((panel) => panel.points.filter(isPriced));
  const named = new Map<Priced[], boolean>();
  const cellOf = (panel: DrawnPanel, own: Priced[], broken?: "left" | "right"): Cell => ({
    x: broken ? axisOf(own) : x,
    y: yOf(panel),
    draw(frame) {
      const { allNamed, shapes = [], ...drawing } = drawPanel(canvas, chart, panel, own, markers, frame);
      named.set(own, allNamed);
      return { ...drawing, shapes: broken ? [...shapes, breakMark(canvas, frame.box, broken)] : shapes };
    },
  });
  const cells = panels.map((panel, at): Cell => ({ ...cellOf(panel, priced[at]!), title: titles[at] }));
  const stretches = brokenAxis(chart, canvas.xLimits)?.map(({ points: own, weight }, at): Cell => ({
    ...cellOf(panels[0]!, own, at === 0 ? "right" : "left"),
    weight,
    afterBreak: at > 0,
  }));
  const frontier = panels.some((panel) => frontierOf(panel).length > 1)
    ? [
        {
          text: `Pareto frontier${panels.length > chart.panels.length ? " across panels" : ""}`,
          stroke: frontierStroke(canvas),
        },
      ]
    : [];
  const grid = chart.small ? chunks(cells, canvas.columns) : panelGrid(cells, panels, canvas.columns);
  const rows = (stretches ? [stretches] : grid).map((row) => ({ cells: row }));
  const keys = comparedKeys(canvas, chart, points);
  // A large chart whose points differ in more than the compared value has the keys for its small ones.
  if (chart.small && !priced.every(isPlain)) return layOutGrid(canvas, rows, []);
  const rest = chart.small ? [] : frontier;
  // Only a layout shows whether every point finds room for its name, and so needs no key.
  const brief = layOutGrid(canvas, rows, [
    keys.filter(({ marker }) => !marker || priced.some(leavesValueToKey)),
    ...(priced.some(isPlain) ? markers.legend : []),
    rest,
  ]);
  return [...named.values()].every(Boolean) ? brief : layOutGrid(canvas, rows, [keys, ...markers.legend, rest]);
}
