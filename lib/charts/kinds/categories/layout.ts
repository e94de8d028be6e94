import { panelTitles, valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { downColumns } from "@/lib/charts/layout/cell";
import { levelFact } from "@/lib/charts/layout/facts";
import { layOutLegend } from "@/lib/charts/layout/legend";
import type { Label, Scene } from "@/lib/charts/layout/scene";
import { centredOn, LEADING, stack } from "@/lib/charts/layout/text";
import { counted } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { wrap } from "@/lib/text/wrap";
import type { CategoriesChart, HeatPanel, HeatRow } from "./chart";
import { cellText, NAME_GAP, numberText, PANEL_GAP, planOf, TASKS, tasksText, type Plan } from "./plan";
import { shaderOf, type Shader } from "./shades";

interface Sheet {
  chart: CategoriesChart;
  canvas: Canvas;
  plan: Plan;
  shade: Shader;
  scene: Scene;
  /** What each row gets beyond its own height. */
  stretch: number;
}

/** Each of these draws from `top` down, and gives where it ended. */
function drawHeadings({ chart, canvas, plan, scene }: Sheet, band: string[], x: number, top: number): number {
  const { font, palette, measure, hairline } = canvas;
  const em = font.label;
  const bottom = top + plan.headingHeight;
  const left = x + plan.nameWidth + plan.tasksWidth;
  const muted = { y: bottom - 0.28 * em, color: palette.muted };
  const [heading = ""] = wrap(chart.heading, { width: plan.nameWidth - NAME_GAP * em, size: em, maxLines: 1 }, measure);
  scene.labels.push(
    { ...muted, text: heading, x, size: em, anchor: "start" },
    { ...muted, text: TASKS, x: left - NAME_GAP * em, size: font.note, anchor: "end" },
    ...band.flatMap((name, at): Label[] => {
      const lines = plan.headings.get(name)!;
      const style = { x: left + (at + 0.5) * plan.cellWidth, size: em, color: palette.ink };
      if (!plan.turned) return stack(lines, bottom - lines.length * LEADING * em, { ...style, anchor: "middle" });
      return lines.map((text, line) => {
        const across = centredOn(style.x + (line - (lines.length - 1) / 2) * LEADING * em, em);
        return { ...style, text, x: across, y: bottom - 0.15 * em, anchor: "start", turned: true };
      });
    }),
  );
  const y = bottom + 0.2 * em;
  const stroke = { color: palette.axis, width: hairline };
  scene.shapes.push({ kind: "line", from: [x, y], to: [left + band.length * plan.cellWidth, y], stroke });
  return y + 2 * hairline;
}

function drawRow(sheet: Sheet, row: HeatRow, band: string[], x: number, above: number): number {
  const { chart, canvas, plan, scene } = sheet;
  const { font, palette, hairline } = canvas;
  const em = font.label;
  const bold = row.overall ?? false;
  const lines = wrap(row.name, { width: plan.nameWidth - NAME_GAP * em, size: em, bold, maxLines: 2 }, canvas.measure);
  const top = above + (bold ? 0.3 * em : 0);
  const height = (Math.max(1, lines.length) * LEADING + 0.35) * em + sheet.stretch;
  const left = x + plan.nameWidth + plan.tasksWidth;
  const note = { y: centredOn(top + height / 2, font.note), size: font.note };
  const name = { x, size: em, bold, color: palette.ink, anchor: "start" } as const;
  scene.labels.push(...stack(lines, top + (height - lines.length * LEADING * em) / 2, name), {
    ...note,
    text: tasksText(row),
    x: left - NAME_GAP * em,
    color: palette.muted,
    anchor: "end",
  });
  for (const cell of row.cells.filter(({ compared }) => band.includes(compared))) {
    const start = left + band.indexOf(cell.compared) * plan.cellWidth;
    const box = {
      x: start + hairline,
      y: top + hairline,
      width: plan.cellWidth - 2 * hairline,
      height: height - 2 * hairline,
    };
    const shade = sheet.shade(row, cell);
    scene.shapes.push({ kind: "shade", box, ...shade });
    // In greyscale a fall is as dark as a rise.
    if (chart.values !== "means" && cell.value.mean < 0) {
      scene.shapes.push({ kind: "bar", box, color: shade.color, fill: "hollow" });
    }
    const text = cellText(chart, row, cell);
    const style = { size: plan.cellSize, color: palette.ink, anchor: "middle", bold: cell.significant } as const;
    scene.labels.push({ ...style, text, y: centredOn(top + height / 2, style.size), x: start + plan.cellWidth / 2 });
    const what = chart.values === "means" ? row.metric.label : "Change";
    const value = levelFact(what, cell.value, (each) => numberText(chart, row, each));
    scene.targets.push({
      box,
      title: `${row.name} ${chart.values === "pairs" ? "minus" : "·"} ${valueOn(canvas, chart.compare, cell.compared)}`,
      facts: [value, counted(cell.tasks, "task"), ...cell.facts],
      link: cell.link,
    });
  }
  return top + height;
}

function rowsIn({ rows }: HeatPanel, band: readonly string[]): HeatRow[] {
  return rows.filter(({ cells }) => cells.some(({ compared }) => band.includes(compared)));
}

function keyOf(canvas: Canvas, { panels, values, compare, baseline }: CategoriesChart): string {
  const rows = panels.flatMap((panel) => panel.rows);
  const { metric } = rows[0]!;
  const percent = rows.every((row) => row.metric.percent);
  if (values === "means") return `${metric.label}${percent ? " (%)" : ""}`;
  const against = values === "pairs" ? ", row minus column" : ` vs. ${valueOn(canvas, compare, baseline)}`;
  const stars = rows.some(({ cells }) => cells.some((cell) => cell.significant))
    ? "* significant"
    : "no cell is significant";
  return `Δ ${metricPhrase(metric)}${against}${percent ? " (pp)" : ""}; ${stars}`;
}

function draw(chart: CategoriesChart, canvas: Canvas, plan: Plan, stretch: number): Scene {
  const { font, palette, measure, width } = canvas;
  const em = font.label;
  const scene: Scene = { ...layOutLegend(canvas, []), width, plots: [], targets: [] };
  const sheet = { chart, canvas, plan, scene, stretch, shade: shaderOf(canvas, chart) };
  const titles = panelTitles(canvas, chart.panels).map((text) =>
    wrap(text, { width: plan.width, size: em, bold: true, maxLines: 2 }, measure),
  );
  const key = wrap(keyOf(canvas, chart), { width: width - 2, size: font.title, maxLines: 3 }, measure);
  scene.labels.push(
    ...stack(key, scene.height, { x: width / 2, size: font.title, color: palette.ink, anchor: "middle" }),
  );
  scene.height += key.length * LEADING * font.title + 0.5 * em;
  const pitch = plan.width + PANEL_GAP * em;
  const margin = (width - canvas.columns * pitch + PANEL_GAP * em) / 2;
  // Panels that all have the same columns read as the sections of one table, under one row of headings.
  const isOneTable = chart.panels.length > canvas.columns && plan.bands.length === 1;
  const grid = downColumns([...chart.panels.keys()], canvas.columns);
  if (isOneTable) {
    const ends = grid[0]!.map((_, at) => drawHeadings(sheet, plan.bands[0]!, margin + at * pitch, scene.height));
    scene.height = ends[0]! + 0.3 * em;
  }
  for (const abreast of grid) {
    const top = scene.height;
    const titleHeight = Math.max(...abreast.map((at) => titles[at]!.length)) * LEADING * em;
    abreast.forEach((at, place) => {
      const x = margin + place * pitch;
      scene.labels.push(...stack(titles[at]!, top, { x, size: em, bold: true, color: palette.ink, anchor: "start" }));
      let y = top + titleHeight;
      for (const band of plan.bands.filter((each) => rowsIn(chart.panels[at]!, each).length > 0)) {
        y = isOneTable ? y + 0.1 * em : drawHeadings(sheet, band, x, y + 0.2 * em);
        for (const row of rowsIn(chart.panels[at]!, band)) y = drawRow(sheet, row, band, x, y);
        y += 0.6 * em;
      }
      scene.height = Math.max(scene.height, y);
    });
  }
  return scene;
}

/** Every cell prints its number, so the shades only guide the eye and the chart reads in greyscale. */
export default function layOutCategories(chart: CategoriesChart, canvas: Canvas): Scene {
  const plan = planOf(canvas, chart);
  const natural = draw(chart, canvas, plan, 0);
  if (canvas.height === null || canvas.height <= natural.height) return natural;
  const rows = downColumns(chart.panels, canvas.columns).reduce(
    (total, abreast) => total + plan.bands.length * Math.max(...abreast.map((panel) => panel.rows.length)),
    0,
  );
  return { ...draw(chart, canvas, plan, (canvas.height - natural.height) / rows), height: canvas.height };
}
