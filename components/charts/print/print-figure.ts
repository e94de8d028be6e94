import type { Figure } from "@/lib/charts/figure";
import { encodePicture } from "@/lib/charts/print/images";
import { POINTS_PER_INCH, type ImageFormat, type Sizing } from "@/lib/study/presets";
import { layOutFigure } from "@/lib/charts/print/figure-scene";
import { sceneToPicture } from "./scene-svg";

export interface PrintOrder {
  figure: Figure;
  sizing: Sizing;
  format: ImageFormat;
}

export interface Printed {
  bytes: Uint8Array;
  /** In inches. */
  width: number;
  height: number;
  warnings: string[];
}

export async function printFigure({ figure, sizing, format }: PrintOrder): Promise<Printed> {
  const { scene, canvas, warnings } = await layOutFigure(figure, sizing);
  const picture = await sceneToPicture(scene, canvas);
  const [width, height] = [picture.width / POINTS_PER_INCH, picture.height / POINTS_PER_INCH];
  return { bytes: await encodePicture(picture, format), width, height, warnings };
}
