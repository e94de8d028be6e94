"use client";

import { useMemo, type ReactElement } from "react";
import { useStyles } from "@/components/shell/experiment-context";
import { useNames } from "@/components/study/names";
import { themedColor } from "@/components/study/value-name";
import type { LayOut } from "@/lib/charts/chart";
import type { Canvas } from "@/lib/charts/layout/canvas";
import { SCREEN_FONT, tiersOf } from "@/lib/charts/layout/screen-tiers";
import type { Chart } from "@/lib/charts/list";
import { SceneView } from "./scene-view";
import type { Pen } from "./shapes";
import { Targets } from "./targets";

const PEN: Pen = {
  hairline: 1,
  palette: {
    ink: "var(--color-ink)",
    muted: "var(--color-muted)",
    axis: "var(--color-line-strong)",
    grid: "color-mix(in srgb, var(--color-line) 60%, transparent)",
    ground: "var(--color-panel)",
  },
};

// This module is loaded only in the browser.
const { fontFamily } = getComputedStyle(document.body);
const ruler = document.createElement("canvas").getContext("2d")!;

const measure: Canvas["measure"] = (text, size, bold) => {
  ruler.font = `${bold ? 600 : 400} ${size}px ${fontFamily}`;
  return ruler.measureText(text).width;
};

export interface ScreenChartProps {
  chart: Chart;
  layOut: LayOut<Chart>;
  width: number;
}

export default function ScreenChart({ chart, layOut, width }: ScreenChartProps): ReactElement {
  const styles = useStyles();
  const names = useNames();
  const scene = useMemo(() => {
    const { columns, height } = tiersOf(chart).findLast(({ from }) => from <= width)!;
    // The shell says on every page when data is simulated.
    const content = { styles, names, colorOf: themedColor, intervals: true, simulated: false };
    return layOut(chart, { ...PEN, ...content, width, height, columns, font: SCREEN_FONT, measure });
  }, [chart, width, styles, names, layOut]);
  return (
    <div className="relative" style={{ height: scene.height }}>
      <div aria-hidden inert>
        <SceneView scene={scene} pen={PEN} />
      </div>
      <Targets scene={scene} />
    </div>
  );
}
