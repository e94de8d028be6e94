import { counted } from "@/lib/text/format";
import type { CaseSide, CaseStep } from "../figure";

// The words of a case study, which its drawing and its LaTeX share.

export const DIVERGENCE_NOTE = "The runs diverge here";

export function omittedNote(side: CaseSide, where: "before" | "after"): string {
  return side[where] ? `… ${counted(side[where], where === "before" ? "earlier step" : "more step")}` : "";
}

export function thoughtNote({ thought }: CaseStep): string | null {
  return thought && `Thinks: ${thought}`;
}
