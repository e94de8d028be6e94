import type { ReactElement, SVGProps } from "react";
import type { Canvas } from "@/lib/charts/layout/canvas";
import type { Box, Fill, Label, Marker, Shape, Stroke } from "@/lib/charts/layout/scene";
import { MARKERS } from "@/lib/study/styles";

/** What drawing needs of a canvas once the scene is laid out. */
export type Pen = Pick<Canvas, "palette" | "hairline">;

const TINT = 0.35;

type StrokeProps = Pick<SVGProps<SVGLineElement>, "stroke" | "strokeWidth" | "strokeDasharray" | "strokeOpacity">;

export function strokeProps({ color, width, dash, opacity }: Stroke): StrokeProps {
  return { stroke: color, strokeWidth: width, strokeDasharray: dash?.join(" "), strokeOpacity: opacity };
}

export function MarkerShape({ x, y, marker, pen }: { x: number; y: number; marker: Marker; pen: Pen }): ReactElement {
  const { color, fill, radius } = marker;
  const { ground } = pen.palette;
  const d = MARKERS[marker.shape];
  const fillOpacity = { solid: 1, ring: 1, tint: TINT, hollow: 0, dot: 0 }[fill];
  // A thick outline would round off the corners that tell solid shapes apart.
  const outline = (fillOpacity === 1 ? 0.2 : 1.3) * pen.hairline;
  return (
    <g transform={`translate(${x} ${y}) scale(${radius - outline / 2})`}>
      {/* Hides the interval behind a marker that is not solid. */}
      {fillOpacity < 1 && <path d={d} fill={ground} />}
      <path
        {...{ d, fillOpacity, fill: color, stroke: color }}
        strokeWidth={outline / (radius - outline / 2)}
        strokeLinejoin="round"
      />
      {(fill === "dot" || fill === "ring") && <circle r={0.36} fill={fill === "dot" ? color : ground} />}
    </g>
  );
}

export function barProps(color: string, fill: Fill, pen: Pen): StrokeProps & { fill: string; fillOpacity: number } {
  const fillOpacity = { solid: 1, dot: 0.68, tint: TINT, ring: 0, hollow: 0 }[fill];
  return { fill: color, fillOpacity, stroke: color, strokeWidth: pen.hairline };
}

function Rect({ box, ...props }: { box: Box } & SVGProps<SVGRectElement>): ReactElement {
  return <rect {...box} {...props} />;
}

export function FreeShape({ shape, pen }: { shape: Shape; pen: Pen }): ReactElement {
  switch (shape.kind) {
    case "marker":
      return <MarkerShape x={shape.x} y={shape.y} marker={shape.marker} pen={pen} />;
    case "line":
      return (
        <line x1={shape.from[0]} y1={shape.from[1]} x2={shape.to[0]} y2={shape.to[1]} {...strokeProps(shape.stroke)} />
      );
    case "bar":
      return <Rect box={shape.box} {...barProps(shape.color, shape.fill, pen)} />;
    case "shade":
      return <Rect box={shape.box} fill={shape.color} fillOpacity={shape.opacity} />;
  }
}

export function LabelText({ label }: { label: Label }): ReactElement {
  const { text, x, y, size, color, anchor, bold, turned } = label;
  return (
    <text
      {...{ x, y, fill: color, fontSize: size, textAnchor: anchor }}
      fontWeight={bold ? 600 : undefined}
      transform={turned ? `rotate(-90 ${x} ${y})` : undefined}
    >
      {text}
    </text>
  );
}
