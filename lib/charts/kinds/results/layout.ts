import type { Canvas } from "@/lib/charts/layout/canvas";
import type { Scene } from "@/lib/charts/layout/scene";
import type { ResultsChart } from "./chart";
import { groupsFit, layOutGroups } from "./groups";
import { layOutRows } from "./rows";

/** Groups that have no room side by side stand under one another, as rows. */
export default function layOutResults(chart: ResultsChart, canvas: Canvas): Scene {
  const { group } = chart;
  if (group === null) return layOutRows(chart, canvas);
  for (let columns = canvas.columns; columns > 0; columns--) {
    const tried = { ...canvas, columns };
    if (groupsFit({ ...chart, group }, tried)) return layOutGroups({ ...chart, group }, tried);
  }
  return layOutRows(chart, { ...canvas, columns: 1 });
}
