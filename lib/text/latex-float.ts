import type { Preset } from "@/lib/study/presets";
import { escapeLatex } from "./escape";

export interface Float {
  /** Its file's name without the extension, and so its label. */
  stem: string;
  caption: string;
  size: Preset;
}

/** A `figure` or `table` around `body`. A table that goes on from an earlier float keeps that one's number. */
export function latexFloat(
  kind: "figure" | "table",
  { stem, caption, size }: Float,
  body: string[],
  continued = false,
): string {
  const environment = size.spansColumns ? `${kind}*` : kind;
  const label = continued
    ? [`\\tablename~\\ref{tab:${stem}}, continued.`]
    : [`\\caption{${escapeLatex(caption)}}`, `\\label{${kind.slice(0, 3)}:${stem}}`];
  const gap = "\\par\\medskip";
  const inner =
    kind === "table" && size.captionAbove ? [...label, gap, ...body] : [...body, ...(continued ? [gap] : []), ...label];
  const lines = ["\\centering", ...inner].map((line) => `  ${line}`);
  return [`\\begin{${environment}}[tp]`, ...lines, `\\end{${environment}}`, ""].join("\n");
}

/** Leaves what fits as it is, and shrinks what would run into the margin. */
export function withinLine(lines: string[]): string[] {
  const indented = lines.map((line, at) => `  ${line}${at === lines.length - 1 ? "%" : ""}`);
  return ["\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%", ...indented, "}"];
}

/** Shrinks what would run off the foot of the page, far enough to leave room for a caption. */
function withinPage(line: string): string[] {
  return ["\\resizebox{!}{\\ifdim\\height>0.9\\textheight0.8\\textheight\\else\\height\\fi}{%", `  ${line}%`, "}"];
}

/** The float that includes a chart's PDF, at its true size if the page has room. */
export function chartLatex(float: Float): string {
  const chart = withinLine(withinPage(`\\includegraphics{${float.stem}.pdf}`));
  return `% Needs graphicx.\n${latexFloat("figure", float, chart)}`;
}
