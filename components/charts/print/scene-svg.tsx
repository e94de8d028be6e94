import "./dom";
import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Scene } from "@/lib/charts/layout/scene";
import { FONT_FAMILY } from "@/lib/charts/print/fonts";
import type { Picture } from "@/lib/charts/print/images";
import { mapInTurns } from "@/lib/system/turns";
import { escapeHtml } from "@/lib/text/escape";
import { PlotView } from "../plot-view";
import { SceneView } from "../scene-view";
import type { Pen } from "../shapes";

const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
];

// Recharts also writes ids that count up from one chart to the next, which would make the same figure differ.
const KEPT: Record<string, string[]> = {
  path: ["d", ...PAINT],
  line: ["x1", "y1", "x2", "y2", ...PAINT.slice(2)],
  rect: ["x", "y", "width", "height", ...PAINT],
  circle: ["r", ...PAINT],
  text: ["x", "y", "fill", "font-size", "font-weight", "text-anchor", "transform"],
};

function rounded(value: string): string {
  return value
    .replace(/\s+/g, " ")
    .replace(/-?\d*\.\d{3,}(?:e-\d+)?/g, (number) => String(Math.round(Number(number) * 100) / 100));
}

function serialise(element: Element): string[] {
  const name = element.localName;
  const attributes = (names: string[]): string =>
    names
      .map((key) =>
        element.hasAttribute(key) ? ` ${key}="${escapeHtml(rounded(element.getAttribute(key)!).trim())}"` : "",
      )
      .join("");
  if (name === "defs") return [];
  if (name === "text") return [`<text${attributes(KEPT.text!)}>${escapeHtml(element.textContent)}</text>`];
  if (Object.hasOwn(KEPT, name)) return [`<${name}${attributes(KEPT[name]!)}/>`];
  const children = [...element.children].flatMap(serialise);
  const inherited = attributes(["transform", ...PAINT]);
  return inherited && children.length > 0 ? [`<g${inherited}>${children.join("")}</g>`] : children;
}

async function drawn(layer: ReactElement): Promise<string[]> {
  const container = document.body.appendChild(document.createElement("div"));
  const root = createRoot(container);
  try {
    flushSync(() => root.render(layer));
    return serialise(container);
  } finally {
    root.unmount();
    container.remove();
  }
}

/** Draws a scene as the page would, and joins its layers into one SVG file. */
export async function sceneToPicture(scene: Scene, pen: Pen): Promise<Picture> {
  const [width, height] = [scene.width, scene.height].map((length) => Math.round(length * 100) / 100) as [
    number,
    number,
  ];
  const size = `width="${width}pt" height="${height}pt" viewBox="0 0 ${width} ${height}"`;
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONT_FAMILY}">`,
    // One at a time: a mounted plot holds megabytes, and a figure may have hundreds.
    ...(await mapInTurns(scene.plots, (plot) => drawn(<PlotView plot={plot} scene={scene} pen={pen} />))).flat(),
    ...(await drawn(<SceneView scene={{ ...scene, plots: [] }} pen={pen} />)),
    "</svg>",
  ];
  const textIn = (bold: boolean): string =>
    scene.labels.map((label) => (Boolean(label.bold) === bold ? label.text : "")).join("");
  return { svg: `${lines.join("\n")}\n`, text: { regular: textIn(false), bold: textIn(true) }, width, height };
}
