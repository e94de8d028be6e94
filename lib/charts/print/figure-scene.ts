import type { Figure } from "@/lib/charts/figure";
import type { Canvas } from "@/lib/charts/layout/canvas";
import type { Scene } from "@/lib/charts/layout/scene";
import { kindOf, loadLayout } from "@/lib/charts/list";
import { requireGlyphs } from "@/lib/charts/print/fonts";
import { PAGE_HEIGHT, POINTS_PER_INCH, sizeOf, type Preset, type Sizing } from "@/lib/study/presets";
import { UserError } from "@/lib/system/errors";
import { formatNumber } from "@/lib/text/format";
import { layOutCaseStudy, printable } from "../case-study/layout";
import { paperOf } from "./print-canvas";

/** The narrowest plot that reads well on paper, in ems. */
const LEAST_PLOT = 11.5;

export interface FigureScene {
  scene: Scene;
  canvas: Canvas;
  /** What the author should know before using the figure. */
  warnings: string[];
}

async function sceneOf({ content, ...settings }: Figure, size: Preset): Promise<Omit<FigureScene, "warnings">> {
  const paper = paperOf(size);
  // A figure of fixed height has to spread sideways what a page would let it stack.
  const least = size.height === undefined ? LEAST_PLOT : 0.8 * LEAST_PLOT;
  const columns =
    content.kind === "trajectory" ? 1 : kindOf(content).columns(content, paper.width / paper.font.label, least);
  const canvas: Canvas = { ...paper, ...settings, columns, colorOf: (style) => style.color };
  const scene =
    content.kind === "trajectory" ? layOutCaseStudy(content, canvas) : (await loadLayout(content))(content, canvas);
  return { scene, canvas };
}

function isTooTall({ height }: Scene, size: Preset): boolean {
  return height / POINTS_PER_INCH > (size.height ?? PAGE_HEIGHT * (size.zoom ?? 1)) + 0.005;
}

/** Whether one page or slide holds it, with its text at full size. */
export async function fitsPage(figure: Figure, sizing: Sizing): Promise<boolean> {
  const size = sizeOf(sizing);
  // A range that would hide a value is refused when the figure is printed.
  const { scene } = await sceneOf({ ...figure, xLimits: [null, null], yLimits: [null, null] }, size);
  return !isTooTall(scene, size);
}

/** Lays a figure out at its final size, and refuses one that could not be printed as asked. */
export async function layOutFigure(figure: Figure, sizing: Sizing): Promise<FigureScene> {
  const [{ content }, size] = [figure, sizeOf(sizing)];
  const { scene, canvas } = await sceneOf(figure, size);
  requireGlyphs(scene.labels.map((label) => label.text));

  const warnings: string[] = [];
  const height = scene.height / POINTS_PER_INCH;
  const needs = `The figure needs a height of ${formatNumber(Math.ceil(height * 100) / 100, 2)} in`;
  const fewer = content.kind === "trajectory" ? "fewer rows" : "fewer panels or conditions";
  if (isTooTall(scene, size)) {
    if (sizing.height !== undefined) throw new UserError(`${needs} to keep its text apart. Give it that, or ${fewer}.`);
    warnings.push(`${needs}, which is more than a page or slide holds. Choose ${fewer}.`);
  }
  if (content.kind === "trajectory") {
    const text = JSON.stringify([content.task, content.rows]);
    if (printable(text) !== text) {
      warnings.push("The font lacks some characters of the log. Each is printed as [U+code].");
    }
  }
  return {
    scene: { ...scene, height: Math.max(scene.height, (sizing.height ?? 0) * POINTS_PER_INCH) },
    canvas,
    warnings,
  };
}
