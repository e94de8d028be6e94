import type { Canvas } from "@/lib/charts/layout/canvas";
import { measureText } from "@/lib/charts/print/fonts";
import { PAGE_HEIGHT, POINTS_PER_INCH, type Preset } from "@/lib/study/presets";

export type Paper = Pick<Canvas, "width" | "height" | "maxHeight" | "font" | "hairline" | "palette" | "measure">;

/** Figures are drawn at their final size, in points, within what the venues ask: text from 7 and lines from 0.5. */
export function paperOf({ width, height, zoom = 1 }: Preset): Paper {
  return {
    width: width * POINTS_PER_INCH,
    height: height === undefined ? null : height * POINTS_PER_INCH,
    maxHeight: PAGE_HEIGHT * POINTS_PER_INCH * zoom,
    font: { title: 9 * zoom, label: 8 * zoom, note: 7 * zoom },
    hairline: 0.5 * zoom,
    palette: { ink: "#000000", muted: "#555555", axis: "#444444", grid: "#E8E8E8", ground: "#FFFFFF" },
    measure: measureText,
  };
}
