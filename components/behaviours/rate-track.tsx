import { clsx } from "clsx";
import type { ReactElement } from "react";
import { ValueMarker } from "@/components/study/value-name";

export interface TrackPoint {
  /** A value of the compared factor. */
  name: string;
  share: number;
}

const percent = (share: number): string => `${100 * share}%`;

/** Two shares on a line from 0 to 100%. The numbers stand beside it, so it is hidden from screen readers. */
export function RateTrack({ from, to, strong }: { from: TrackPoint; to: TrackPoint; strong: boolean }): ReactElement {
  return (
    <div aria-hidden className={clsx("relative mx-1.5 h-4", !strong && "opacity-55")}>
      <span className="absolute inset-x-0 top-1/2 h-px bg-line" />
      {[0, 0.5, 1].map((tick) => (
        <span key={tick} style={{ left: percent(tick) }} className="absolute inset-y-1 w-px bg-line-strong" />
      ))}
      <span
        style={{ left: percent(Math.min(from.share, to.share)), width: percent(Math.abs(to.share - from.share)) }}
        className="absolute top-1/2 h-0.5 -translate-y-1/4 bg-muted"
      />
      {[from, to].map(({ name, share }) => (
        <span key={name} style={{ left: percent(share) }} className="absolute top-0.5 flex -translate-x-1/2">
          <ValueMarker name={name} />
        </span>
      ))}
    </div>
  );
}
