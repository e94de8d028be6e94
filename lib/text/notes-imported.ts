import type { NotesImport } from "@/lib/study/note";
import { counted, formatNumber } from "./format";

/** `Added 3 notes (1 updated; 12 here already).` */
export function describeNotesImport({ added, updated, unchanged, rejected }: NotesImport, verb = "Added"): string {
  const others = [
    updated > 0 && `${formatNumber(updated)} updated`,
    unchanged > 0 && `${formatNumber(unchanged)} here already`,
    rejected > 0 && `${counted(rejected, "row")} rejected`,
  ].filter(Boolean);
  return `${verb} ${counted(added, "note")}${others.length > 0 ? ` (${others.join("; ")})` : ""}.`;
}
