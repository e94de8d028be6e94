import { DIVERGENCE_NOTE, omittedNote, thoughtNote } from "@/lib/charts/case-study/words";
import type { CaseStep, CaseStudy } from "@/lib/charts/figure";
import { markerOf, type Canvas } from "@/lib/charts/layout/canvas";
import { SIMULATED } from "@/lib/charts/layout/legend";
import type { Label, Scene } from "@/lib/charts/layout/scene";
import { bottomOf, LEADING, stack } from "@/lib/charts/layout/text";
import { fontHas } from "@/lib/charts/print/fonts";
import { SIDES } from "@/lib/study/task-list";
import { spelledOut } from "@/lib/text/escape";
import { wrap } from "@/lib/text/wrap";

const SHADE = "#F0F0F0";

export const printable = (text: string): string => spelledOut(text, fontHas);

interface Passage {
  text: string | null;
  size: number;
  bold?: boolean;
  muted?: boolean;
}

/** Passages under one another. The view has already cut each to length. */
function flow(canvas: Canvas, passages: readonly Passage[], x: number, width: number, top: number): Label[] {
  const labels: Label[] = [];
  for (const { text, size, bold, muted } of passages) {
    const lines = wrap(text ?? "", { width, size, bold, maxLines: Infinity }, canvas.measure);
    const color = muted ? canvas.palette.muted : canvas.palette.ink;
    labels.push(...stack(lines, bottomOf(labels, top), { x, size, bold, color, anchor: "start" }));
  }
  return labels;
}

/** Two runs side by side. Rows in which they act differently are shaded. */
export function layOutCaseStudy(study: CaseStudy, canvas: Canvas): Scene {
  const { width, font, palette, hairline, measure } = canvas;
  const scene: Scene = { width, height: 0, plots: [], shapes: [], labels: [], targets: [] };
  const pad = 0.35 * font.label;
  const half = width / 2;
  const size = half < 16 * font.label ? font.note : font.label;
  const last = Math.max(1, ...study.rows.flatMap((row) => SIDES.map((side) => row[side]?.number ?? 0)));
  const indent = pad + Math.max(measure(String(last), size), font.label) + 0.5 * size;

  const add = (labels: Label[], shaded = false): void => {
    if (labels.length === 0) return;
    const top = scene.height;
    scene.height = bottomOf(labels, top) + pad / 2;
    scene.labels.push(...labels);
    if (shaded) {
      scene.shapes.unshift({ kind: "shade", box: { x: 0, y: top, width, height: scene.height - top }, color: SHADE });
    }
  };
  const rule = (weight: number, color = palette.ink, dash?: number[]): void => {
    const y = scene.height + weight / 2;
    scene.shapes.push({ kind: "line", from: [0, y], to: [width, y], stroke: { color, width: weight, dash } });
    scene.height += weight;
  };
  const across = (passage: Passage): Label[] => flow(canvas, [passage], pad, width - 2 * pad, scene.height + pad / 2);
  const inColumn = (at: number, passages: Passage[]): Label[] =>
    flow(canvas, passages, at * half + indent, half - indent - pad, scene.height + pad / 2);
  const stepLabels = (step: CaseStep | null, at: number, bold: boolean): Label[] => {
    if (!step) return [];
    const style = { x: at * half + indent - 0.5 * size, size, color: palette.muted, anchor: "end" } as const;
    const passages: Passage[] = [
      { text: printable(thoughtNote(step) ?? ""), size: font.note, muted: true },
      { text: printable(step.action), size, bold },
      { text: step.observation && printable(step.observation), size: font.note, muted: true },
    ];
    return [...stack([String(step.number)], scene.height + pad / 2, style), ...inColumn(at, passages)];
  };
  const omitted = (where: "before" | "after"): Label[] =>
    SIDES.flatMap((side, at) =>
      inColumn(at, [{ text: omittedNote(study[side], where), size: font.note, muted: true }]),
    );

  rule(1.6 * hairline);
  add(across({ text: printable(`Task: ${study.task}`), size: font.label }));
  rule(hairline);
  const y = scene.height + pad / 2 + (LEADING / 2) * font.title;
  SIDES.forEach((side, at) => {
    const x = at * half + indent - 0.9 * size;
    scene.shapes.push({ kind: "marker", x, y, marker: markerOf(canvas, study[side].compared) });
  });
  add(
    SIDES.flatMap((side, at) =>
      inColumn(at, [
        { text: study[side].name, size: font.title, bold: true },
        { text: study[side].outcome, size: font.note, muted: true },
      ]),
    ),
  );
  rule(hairline);
  add(omitted("before"));
  for (const row of study.rows) {
    if (row.firstDivergence) add(across({ text: DIVERGENCE_NOTE, size: font.note, bold: true, muted: true }), true);
    add(
      SIDES.flatMap((side, at) => stepLabels(row[side], at, row.firstDivergence)),
      !row.same,
    );
  }
  add(omitted("after"));
  rule(1.6 * hairline);
  if (canvas.simulated) add(across({ text: SIMULATED, size: font.note, muted: true }));
  return scene;
}
