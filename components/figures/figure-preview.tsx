"use client";

import { clsx } from "clsx";
import type { ReactElement } from "react";
import { useApi } from "@/components/shell/experiment-context";
import { Notice } from "@/components/ui/tone";
import { selectionIn, type Query } from "@/lib/study/links";
import { plainRefusal } from "@/lib/views/figures/plain-refusal";
import { Sheet } from "./sheet";

export interface Preview {
  svg: string;
  /** In inches. */
  width: number;
  height: number;
  warnings: string[];
}

const PLACEHOLDER_HEIGHT = 2.5;

/** The very SVG that the downloads are made from. `width` is in inches. */
export function FigurePreview({
  query,
  width,
  caption,
}: {
  query: Query;
  width: number;
  caption: string;
}): ReactElement {
  // The query is whole. The address may compare something else than a figure about policies does.
  const { data, error, isFetching } = useApi<Preview>("figures/preview", { ...selectionIn({}), ...query });
  if (error) return <Notice tone="bad">{plainRefusal(error.message)}</Notice>;
  return (
    <>
      <Sheet width={data?.width ?? width} height={data?.height} caption={caption}>
        {data ? (
          <img
            alt="Preview of the figure"
            src={`data:image/svg+xml,${encodeURIComponent(data.svg)}`}
            className={clsx("block max-w-none transition-opacity", isFetching && "opacity-40")}
            style={{ width: `${data.width}in`, height: `${data.height}in` }}
          />
        ) : (
          <p
            role="status"
            className="grid place-items-center text-[#555]"
            style={{ height: `${PLACEHOLDER_HEIGHT}in` }}
          >
            Drawing…
          </p>
        )}
      </Sheet>
      {data?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
    </>
  );
}
