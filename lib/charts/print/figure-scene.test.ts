import fc from "fast-check";
import { expect, test } from "vitest";
import type { CaseStudy } from "@/lib/charts/figure";
import type { CostChart } from "@/lib/charts/kinds/cost/chart";
import { encodeFactors } from "@/lib/charts/kinds/cost/panels";
import type { ScalingChart } from "@/lib/charts/kinds/scaling/chart";
import type { Box, Scene } from "@/lib/charts/layout/scene";
import { PRINTED_CHARTS } from "@/lib/charts/list";
import { measureText } from "@/lib/charts/print/fonts";
import { seededRandom } from "@/lib/stats/random";
import { facetOf } from "@/lib/study/factor";
import { ownMetric } from "@/lib/study/metric";
import { PRESET_NAMES } from "@/lib/study/presets";
import { figureOf, FIVE, sampleChart, TEN_LONG } from "@/lib/testing/figures";
import { layOutFigure } from "./figure-scene";

/** From the font's own extremes: `d` rises 0.725 em, and `g` falls 0.21. */
function inkOf({ text, x, y, size, anchor, bold, turned }: Scene["labels"][number]): Box {
  const length = measureText(text, size, bold);
  const start = -length * { start: 0, middle: 0.5, end: 1 }[anchor];
  return turned
    ? { x: x - 0.725 * size, y: y - start - length, width: 0.935 * size, height: length }
    : { x: x + start, y: y - 0.725 * size, width: length, height: 0.935 * size };
}

function faultsOf({ labels, width, height }: Scene): string[] {
  const boxes = labels.map(inkOf);
  return boxes.flatMap((box, at) => {
    const inside = box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 1e-6 && box.y + box.height <= height + 1e-6;
    const hit = boxes.findIndex(
      (other, earlier) =>
        earlier < at &&
        Math.max(box.x, other.x) < Math.min(box.x + box.width, other.x + other.width) &&
        Math.max(box.y, other.y) < Math.min(box.y + box.height, other.y + other.height),
    );
    return [
      ...(inside ? [] : [`"${labels[at]!.text}" leaves the frame`]),
      ...(hit < 0 ? [] : [`"${labels[at]!.text}" hits "${labels[hit]!.text}"`]),
    ];
  });
}

const BACKENDS = ["small", "a-backend-with-a-remarkably-long-name-instruct-2507", "large"];

test.each(PRINTED_CHARTS.flatMap((kind) => PRESET_NAMES.map((preset) => [kind, preset] as const)))(
  "%s at %s keeps its labels apart and inside, with five interfaces or ten long names",
  async (kind, preset) => {
    for (const names of [FIVE, TEN_LONG]) {
      for (const backends of [BACKENDS.slice(0, 1), BACKENDS]) {
        const figure = figureOf(sampleChart(kind, names, backends, seededRandom(preset)), names, { simulated: true });
        expect(faultsOf((await layOutFigure(figure, { preset })).scene)).toEqual([]);
      }
    }
  },
);

const name = fc.stringMatching(/^[a-zMW0-9][a-zMW0-9_ -]{0,70}$/);

test("so does any chart, whatever its names, numbers and width", async () => {
  const names = (maxLength: number) => fc.uniqueArray(name, { minLength: 2, maxLength });
  const width = fc.double({ min: 2.5, max: 9, noNaN: true });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...PRINTED_CHARTS),
      names(10),
      names(6),
      width,
      fc.nat(),
      async (kind, interfaces, backends, width, seed) => {
        const figure = figureOf(sampleChart(kind, interfaces, backends, seededRandom(seed)), interfaces);
        expect(faultsOf((await layOutFigure(figure, { preset: "acl-wide", width })).scene)).toEqual([]);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

test("rows whose long names differ only at the end can still be told apart", async () => {
  const chart = sampleChart("transfer", TEN_LONG, ["small"], seededRandom(1));
  const { labels } = (await layOutFigure(figureOf(chart, TEN_LONG), { preset: "acl-column" })).scene;
  expect(labels.flatMap(({ text }) => /name-(\d)$/.exec(text)?.[1] ?? []).join("")).toBe("123456789");
});

test("a chart in which nothing varies still has axes", async () => {
  const chart = sampleChart("cost", FIVE, ["small"], () => 0.5);
  const { plots } = (await layOutFigure(figureOf(chart, FIVE, { intervals: false }), { preset: "acl-column" })).scene;
  expect(Math.min(plots[0]!.x.ticks.length, plots[0]!.y.ticks.length)).toBeGreaterThan(1);
});

test.each(PRESET_NAMES)("a case study at %s wraps unbroken text and spells out what the font lacks", async (preset) => {
  const step = (number: number) => ({ number, action: "x".repeat(150), thought: "hm", observation: "saw 你" });
  const side = (label: string) => ({
    compared: label,
    name: label,
    outcome: "reward 0.0%, 120 steps",
    before: 99,
    after: 19,
  });
  const rows = [
    { left: step(100), right: step(100), same: true, firstDivergence: false },
    { left: step(101), right: null, same: false, firstDivergence: true },
  ];
  const study: CaseStudy = {
    kind: "trajectory",
    task: "Do it. ".repeat(30),
    left: side(TEN_LONG[1]!),
    right: side("none"),
    rows,
  };
  const { scene, warnings } = await layOutFigure(figureOf(study, TEN_LONG, { simulated: true }), { preset });
  expect(faultsOf(scene)).toEqual([]);
  expect(scene.labels.map(({ text }) => text)).toContain("saw [U+4F60]");
  expect(warnings).toEqual([expect.stringContaining("lacks some characters")]);
});

test("six sources get a panel each, since there are only five fills", async () => {
  const chart = sampleChart("cost", FIVE, ["small"], seededRandom(2)) as CostChart;
  const [panel] = chart.panels;
  const points = [..."abcdef"].flatMap((source) =>
    panel!.points.slice(1).map((point) => ({ ...point, factors: { source } })),
  );
  const { scene } = await layOutFigure(figureOf({ ...chart, panels: [{ ...panel!, points }] }, FIVE), {
    preset: "acl-wide",
  });
  expect(scene.plots.map((plot) => plot.dots!.length)).toEqual([4, 4, 4, 4, 4, 4]);
  expect(faultsOf(scene)).toEqual([]);
});

test("crowded points are named at the end of leaders, and a name with no room costs the others nothing", async () => {
  const names = [...FIVE, "W".repeat(24)];
  const chart = sampleChart("cost", names, ["small"], () => 0.5) as CostChart;
  const [panel] = chart.panels;
  const points = panel!.points.slice(1).map((point, at) => ({
    ...point,
    cost: { mean: 1000 + 15 * at, low: 600, high: 1800 },
    outcome: { mean: 0.5 + 0.004 * at, low: 0.4, high: 0.6 },
  }));
  const figure = figureOf({ ...chart, panels: [{ ...panel!, points }] }, names);
  const { scene } = await layOutFigure(figure, { preset: "acl-column" });
  const inPlot = scene.labels.filter(({ y }) => y > scene.plots[0]!.box.y).map(({ text }) => text);
  expect(inPlot).toEqual(expect.arrayContaining(FIVE.slice(1)));
  expect(scene.shapes.some((shape) => shape.kind === "line" && shape.from[1] !== shape.to[1])).toBe(true);
  expect(faultsOf(scene)).toEqual([]);
});

test("a point's name keeps off an interval that runs past zero on a logarithmic axis", async () => {
  const chart = sampleChart("cost", ["none", "full"], ["small"], () => 0.5) as CostChart;
  const points = [{ ...chart.panels[0]!.points[1]!, cost: { mean: 1000, low: -500, high: 2500 } }];
  const { plots, labels } = (
    await layOutFigure(figureOf({ ...chart, panels: [{ ...chart.panels[0]!, points }] }, FIVE), {
      preset: "iclr",
    })
  ).scene;
  const { y, height } = inkOf(labels.find(({ text, size }) => text === "full" && size === 7)!);
  // The only point is halfway up its plot.
  const level = plots[0]!.box.y + plots[0]!.box.height / 2;
  expect(Math.abs(y + height / 2 - level)).toBeGreaterThan(height / 2);
});

const LONG_METRIC = ownMetric("judge", { min: 0, max: 1 }, false, {
  label: "A judge's score for helpfulness, honesty and a good many other things",
  unit: "points",
});

test.each(PRINTED_CHARTS)("%s keeps a metric's long label inside a column", async (kind) => {
  const figure = figureOf(sampleChart(kind, FIVE, BACKENDS, seededRandom(kind), LONG_METRIC), FIVE);
  expect(faultsOf((await layOutFigure(figure, { preset: "acl-column" })).scene)).toEqual([]);
});

test.each([
  [["200", "500", "1000", "2000"], true, [200, 500, 1000, 2000]],
  [["0", "1", "10", "100"], false, [0, 1, 10, 100]],
  [["-1", "-0.5", "0", "2"], false, [-1, -0.5, 0, 2]],
  [["10", "40", "70", "100"], false, [10, 40, 70, 100]],
  [["v1", "v2", "v9", "v10"], false, [0, 1, 2, 3]],
  [["a", "b", "c", "d"].map((end) => `a-release-with-a-very-long-name-${end}`), false, [0, 1, 2, 3]],
])("the axis of %j has a place for each", async (values, log, places) => {
  const chart = sampleChart("scaling", ["none", "full"], ["small"], seededRandom(3)) as ScalingChart;
  const panels = chart.panels.map((panel) => ({
    ...panel,
    lines: [panel.lines[0]!.map((point, at) => ({ ...point, x: values[at]! }))],
  }));
  const figure = figureOf({ ...chart, x: facetOf("setting", values), panels }, FIVE);
  const { scene } = await layOutFigure(figure, { preset: "acl-column" });
  expect(scene.plots[0]!.x.log).toBe(log);
  expect(scene.plots[0]!.dots!.map(({ x }) => x)).toEqual(places.map((place) => expect.closeTo(place, 6)));
  expect(faultsOf(scene)).toEqual([]);
});

test("a condition that costs nothing stays in every panel when a factor takes panels of its own", () => {
  const chart = sampleChart("cost", ["m1", "m2"], ["small"], seededRandom(4)) as CostChart;
  const [free, priced] = chart.panels[0]!.points;
  const points = [
    { ...free!, factors: { interface: "none" } },
    ...[..."abcdef"].map((name) => ({ ...priced!, factors: { interface: name } })),
  ];
  const { panels } = encodeFactors({ ...chart, compare: "backend", panels: [{ ...chart.panels[0]!, points }] });
  expect(panels.map((panel) => panel.points.map(({ factors }) => factors.interface).join())).toEqual(
    [..."abcdef"].map((name) => `none,${name}`),
  );
});

test.each([
  ["acl-wide", ["1", "2", "3", "4", "5", "6", "7", "7-rerun", "8", "master"], false],
  ["acl-column", Array.from({ length: 9 }, (_, at) => `release-2025.${at}`), true],
] as const)("at %s, every name of %j is printed whole on its axis", async (preset, values, turned) => {
  const chart = sampleChart("scaling", ["none", "full"], ["small"], seededRandom(3)) as ScalingChart;
  const panels = chart.panels.map((panel) => ({
    ...panel,
    lines: [values.map((x) => ({ ...panel.lines[0]![0]!, x }))],
  }));
  const figure = figureOf({ ...chart, cost: null, x: facetOf("iteration", [...values]), panels }, FIVE);
  const { scene } = await layOutFigure(figure, { preset });
  const { y, height } = scene.plots[0]!.box;
  const ticks = scene.labels.filter((label) => label.y > y + height + 4 && label.size === 8);
  expect(ticks.map((label) => [label.text, label.turned ?? false])).toEqual(values.map((text) => [text, turned]));
  expect(faultsOf(scene)).toEqual([]);
});

/** Six iterations without skills at one point, and six with them at costs from `dear` up. */
function heaps(dear: number, margin = 1): CostChart {
  const chart = sampleChart("cost", ["none", "full"], ["small"], () => 0.5) as CostChart;
  const points = chart.panels[0]!.points.flatMap((point, side) =>
    [1, 2, 3, 4, 5, 6].map((iteration) => {
      const mean = side === 0 ? 80 : dear * (1 + 0.04 * iteration);
      const cost = { mean, low: mean - margin, high: mean + margin };
      return { ...point, factors: { iteration: String(iteration) }, cost };
    }),
  );
  return { ...chart, panels: [{ ...chart.panels[0]!, points }] };
}

test("two heaps of costs get a broken axis, and points that cover one another share a label", async () => {
  const { scene } = await layOutFigure(figureOf(heaps(17_000), FIVE), { preset: "acl-wide" });
  expect(scene.plots.map(({ dots }) => dots!.length)).toEqual([6, 6]);
  expect(scene.plots[0]!.y.domain).toEqual(scene.plots[1]!.y.domain);
  const names = scene.labels.filter(({ size }) => size === 7).map(({ text }) => text);
  expect(names.sort()).toEqual(["2", "3", "4", "5", "6", "iteration 1", "iteration 1–6"]);
  expect(faultsOf(scene)).toEqual([]);
});

test.each([
  ["the heaps are near", heaps(100), {}],
  ["intervals reach into the gap", heaps(17_000, 5000), {}],
  ["its range is given", heaps(17_000), { xLimits: [10, null] }],
] as const)("the axis of costs is whole when %s", async (_, chart, settings) => {
  const { scene } = await layOutFigure(figureOf(chart, FIVE, settings), { preset: "acl-wide" });
  expect(scene.plots).toHaveLength(1);
});
