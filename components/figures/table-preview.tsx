"use client";

import { clsx } from "clsx";
import type { ReactElement } from "react";
import { Sheet } from "./sheet";

const BOOKTABS = clsx(
  "space-y-[8pt] text-[9pt] leading-[1.25]",
  "[&_table]:mx-auto [&_table]:border-y-[1.5px] [&_table]:border-[#000] [&_tbody]:border-t [&_tbody]:border-[#000]",
  "[&_:is(td,th)]:px-[3.5pt] [&_:is(td,th)]:text-right [&_:is(td,th)]:align-top [&_td]:whitespace-nowrap [&_tr_td:has(sup)+td]:pl-[9pt] [&_th]:font-normal",
  "[&_thead_th]:align-bottom [&_tr_.name]:text-left [&_.name]:w-max [&_.name]:max-w-[13em] [&_.title]:italic [&_table]:w-max",
  "[&_.over_div]:border-b [&_.over_div]:border-[#000] [&_.over_div]:text-center [&_sup]:inline-block [&_sup]:w-0 [&_sup]:text-[6pt]",
);

/** As the LaTeX does with a table that is wider than the line. */
function shrinkToFit(part: HTMLDivElement | null): void {
  const fit = (): void => {
    const table = part?.querySelector("table");
    if (!part || !table) return;
    table.style.zoom = "";
    table.style.zoom = String(Math.min(1, part.clientWidth / (table.offsetWidth + 4)));
  };
  fit();
  void document.fonts.ready.then(fit);
}

/** `parts` come from `paperTableHtml`, which escapes all of their text. */
export function TablePreview({
  parts,
  ...sheet
}: {
  parts: string[];
  width: number;
  caption: string;
  captionAbove: boolean;
}): ReactElement {
  return (
    <Sheet {...sheet}>
      <div className={BOOKTABS}>
        {parts.map((part) => (
          <div key={`${sheet.width}${part}`} ref={shrinkToFit} dangerouslySetInnerHTML={{ __html: part }} />
        ))}
      </div>
    </Sheet>
  );
}
