import type { ReactElement } from "react";
import type { Piece } from "@/lib/trajectory/words";

const LOOKS = {
  changed: "rounded-xs bg-warn-soft text-ink underline decoration-warn/60 underline-offset-3",
  reworded: "bg-transparent text-inherit underline decoration-warn/60 decoration-dotted underline-offset-3",
  copied: "rounded-xs bg-transparent font-semibold text-ink underline decoration-accent underline-offset-3",
  found: "scroll-my-48 rounded-xs bg-accent/20 font-semibold text-ink",
};

/** Log text is only ever a text node, so markup in it does nothing. */
export function MarkedText({ pieces, look }: { pieces: readonly Piece[]; look: keyof typeof LOOKS }): ReactElement {
  return (
    <>
      {pieces.map(({ text, marked }, index) =>
        marked ? (
          <mark key={index} data-look={look} className={LOOKS[look]}>
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </>
  );
}
