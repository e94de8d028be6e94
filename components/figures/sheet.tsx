"use client";

// Tinos has the letter widths of Times, which the venues use.
import "@fontsource/tinos/latin-400.css";
import "@fontsource/tinos/latin-400-italic.css";
import "@fontsource/tinos/latin-700.css";
import { clsx } from "clsx";
import { useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import { formatNumber, formatShare } from "@/lib/text/format";

const PIXELS_PER_INCH = 96;
const MARGIN = 0.2;

interface Props {
  /** In inches. */
  width: number;
  height?: number | undefined;
  caption: string;
  captionAbove?: boolean;
  children: ReactNode;
}

/** A piece of the paper, white in either theme. It has its true size unless the window is too narrow. */
export function Sheet({ width, height, caption, captionAbove, children }: Props): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(Math.floor(entry!.contentRect.width)));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const zoom = Math.min(1, room / ((width + 2 * MARGIN) * PIXELS_PER_INCH));
  const size = [width, height ?? []].flat().map((inches) => formatNumber(inches, 2));
  const text = (
    <figcaption className={clsx("text-[10pt] leading-[1.2] wrap-anywhere", captionAbove ? "mb-[8pt]" : "mt-[10pt]")}>
      {caption}
    </figcaption>
  );
  return (
    <div className="rounded-lg border bg-sunken">
      <div
        ref={frame}
        role="region"
        aria-label="Preview"
        tabIndex={0}
        className="max-h-240 overflow-auto px-2 pt-2 pb-0.5 sm:px-4 sm:pt-4"
      >
        <figure
          className="mx-auto box-content bg-[#fff] font-[Tinos,Times,serif] text-[#000] shadow-sm"
          style={{ width: `${width}in`, padding: `${MARGIN}in`, zoom }}
        >
          {captionAbove && text}
          {children}
          {!captionAbove && text}
        </figure>
      </div>
      <p className="py-2 text-center text-xs text-muted tabular-nums">
        {size.join(" × ")} in{height === undefined && " wide"}, shown at{" "}
        {zoom < 0.995 ? formatShare(zoom) : "true size"}
      </p>
    </div>
  );
}
