"use client";

import { clsx } from "clsx";
import {
  startTransition,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ComponentType,
  type CSSProperties,
  type ReactElement,
} from "react";
import type { LayOut } from "@/lib/charts/chart";
import { tiersOf } from "@/lib/charts/layout/screen-tiers";
import { kindOf, loadLayout, type Chart } from "@/lib/charts/list";
import type { Query } from "@/lib/study/links";
import { ExportMenu } from "./export-menu";
import type { ScreenChartProps } from "./screen-chart";

/** Recharts never loads on the server, and in the browser it loads beside the page's own code rather than before it. */
const screen = typeof window === "undefined" ? null : import("./screen-chart");

interface Drawing {
  ScreenChart: ComponentType<ScreenChartProps>;
  chart: Chart;
  layOut: LayOut<Chart>;
}

/** Takes the height of tier `n` from the variable `--tier-n`. Tailwind finds class names only in `app` and `components`. */
const TIER_HEIGHT_CLASS =
  "min-h-(--tier-0) @min-[560px]:min-h-(--tier-1) @min-[820px]:min-h-(--tier-2) @min-[1080px]:min-h-(--tier-3) @min-[1400px]:min-h-(--tier-4)";

const nextPaint = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * A chart with all that it takes to draw it. Suspense would hold that back until 300 ms after its fallback. Drawing
 * holds the page until it is done, so a changed chart waits for the tables that changed with it to be on screen.
 */
function useDrawing(chart: Chart): Drawing | null {
  const [drawing, setDrawing] = useState<Drawing | null>(null);
  const isDrawn = useRef(false);
  // Asked for while the page is still hydrating, which an effect would wait for.
  const layout = useMemo(() => screen && loadLayout(chart), [chart]);
  useEffect(() => {
    let isCurrent = true;
    Promise.all([screen!, layout!, document.fonts.ready, isDrawn.current && nextPaint()]).then(
      ([{ default: ScreenChart }, layOut]) => {
        isDrawn.current = true;
        if (isCurrent) startTransition(() => setDrawing({ ScreenChart, chart, layOut }));
      },
      // Thrown from an updater, it reaches the page's error boundary.
      (error: Error) =>
        setDrawing(() => {
          throw error;
        }),
    );
    return () => void (isCurrent = false);
  }, [chart, layout]);
  return drawing;
}

interface Props {
  chart: Chart;
  /** Says what the chart shows, for screen readers. */
  label: string;
  /** What the Export button adds to the filters to get this same chart, such as its block or its cost. */
  exportQuery?: Query;
  /** Leaves out the Export button, for a chart that `skillalign figure` cannot make. */
  noExport?: boolean;
  className?: string;
}

/** Any chart of lib/charts/list.ts on a page: in a panel, as wide as its container, with an Export button. */
export function ChartView({ chart, label, exportQuery, noExport, className }: Props): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(container.current!);
    return () => observer.disconnect();
  }, []);
  const [drawing, drawnWidth] = [useDrawing(chart), useDeferredValue(width)];
  const heights = Object.fromEntries(tiersOf(chart).map(({ height }, at) => [`--tier-${at}`, `${height}px`]));
  return (
    <figure aria-label={label} className={clsx("panel flex min-w-0 flex-col justify-between p-3", className)}>
      <div ref={container} className="@container overflow-x-clip">
        <div className={TIER_HEIGHT_CLASS} style={heights as CSSProperties}>
          {drawing && drawnWidth > 0 && (
            <drawing.ScreenChart chart={drawing.chart} layOut={drawing.layOut} width={drawnWidth} />
          )}
        </div>
      </div>
      {kindOf(chart).figure && !noExport && (
        <div className="-mr-1.5 -mb-1.5 flex justify-end">
          <ExportMenu kind={chart.kind} query={exportQuery} />
        </div>
      )}
    </figure>
  );
}
