import type { ReactElement, ReactNode } from "react";
import { Notice } from "@/components/ui/tone";
import type { FiguresView } from "@/lib/views/figures/page";
import { CopyPart, OutputDownloads } from "./downloads";
import { FigurePreview } from "./figure-preview";
import { TablePreview } from "./table-preview";

const RECIPES = [
  { part: "command", what: "command" },
  { part: "yaml", what: "YAML" },
] as const;

/** An output's preview, and every way to take it away. The children go beside its downloads. */
export function OutputPanel({ view, children }: { view: FiguresView; children: ReactNode }): ReactElement {
  const { query, width, caption, captionAbove, tableParts } = view;
  return (
    <div className="min-w-0 space-y-3">
      <div className="flex flex-wrap items-start justify-between gap-2">
        <OutputDownloads formats={view.formats} />
        {children}
      </div>
      {tableParts ? (
        <TablePreview parts={tableParts} width={width} caption={caption} captionAbove={captionAbove} />
      ) : (
        <FigurePreview query={query} width={width} caption={caption} />
      )}
      {view.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <div className="flex flex-wrap gap-2">
        <CopyPart part="latex" text={view.latex}>
          Copy LaTeX
        </CopyPart>
        <CopyPart part="caption" text={caption}>
          Copy caption
        </CopyPart>
      </div>
      <details>
        <summary className="w-fit text-sm text-muted hover:text-ink">As a command, or in skillalign.yaml</summary>
        {RECIPES.map(({ part, what }) => (
          <div key={part} className="panel mt-2 flex flex-wrap items-start justify-between gap-2 py-2 pr-2 pl-3">
            <pre className="min-w-48 flex-1 py-1 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
              {view[part]}
            </pre>
            <CopyPart part={part} text={view[part]}>
              Copy {what}
            </CopyPart>
          </div>
        ))}
      </details>
    </div>
  );
}
