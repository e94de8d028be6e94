import { escapeLatex } from "@/lib/text/escape";
import { latexFloat, withinLine, type Float } from "@/lib/text/latex-float";
import { cellsAcross, headingSpans, titleUnder, type PaperCell, type PaperTable } from "./paper-table";
import { brokenInto, HEADING_LENGTH, headingLines, paginate, type Part } from "./parts";

// A backend's reward and cost stand closer to each other than to the next backend's.
const GROUP_GAP = "10pt";
const INNER_GAP = "4pt";
const space = (length: string): string => `@{\\hspace{${length}}}`;

/** Lines under one another. `place` is a tabular's position and its alignment, such as `bc`. */
function stacked(texts: readonly string[], [position, alignment]: string): string {
  const lines = texts.map(escapeLatex);
  if (lines.length < 2) return lines.join("");
  return `\\begin{tabular}[${position}]{@{}${alignment}@{}}${lines.join(alignment === "l" ? "\\\\\\enspace " : "\\\\")}\\end{tabular}`;
}

/** `stars` is the most in the cell's column. Each cell keeps room for that many, so that digits stay aligned. */
function cellLatex({ text, bold, mark = "" }: PaperCell, stars: number): string {
  const number = bold ? `\\textbf{${escapeLatex(text)}}` : escapeLatex(text);
  const room = "*".repeat(stars - mark.length);
  return stars === 0 || text === "" ? number : `${number}$^{${mark}${room && `\\phantom{${room}}`}}$`;
}

function headLines({ groups, sectionHeading, rowHeading }: PaperTable): string[] {
  const stubs = [sectionHeading ?? [], rowHeading].flat();
  const last = stubs.length + groups.flatMap((group) => group.headings).length;
  const spanning = headingSpans(groups).flatMap((spans) => {
    let end = stubs.length;
    const parts = spans.map(({ text, span }) => {
      const columns = `${end + 1}-${(end += span)}`;
      // The gap after a group belongs to its last column, so its heading and rule must stop short of it.
      const gap = end === last ? "0pt" : GROUP_GAP;
      const heading = stacked(brokenInto(Math.max(12, span * HEADING_LENGTH), text), "bc");
      return {
        cell: `\\multicolumn{${span}}{@{}c${space(gap)}}{${heading}}`,
        rule: `\\cmidrule(r{${gap}}){${columns}}`,
      };
    });
    const cells = [...stubs.map(() => ""), ...parts.map(({ cell }) => cell)];
    return [`${cells.join(" & ").trim()} \\\\`, parts.map(({ rule }) => rule).join(" ")];
  });
  const headings = groups.flatMap((group) => group.headings.map((heading) => stacked(headingLines(heading), "br")));
  return [...spanning, `${[...stubs.map(escapeLatex), ...headings].join(" & ")} \\\\`];
}

function tabular({ table, titleLength, nameLength }: Part): string[] {
  const { groups, sections, sectionHeading } = table;
  const all = sections.flatMap(({ rows }) => rows.map((row) => cellsAcross(groups, row)));
  const stars = all[0]!.map((_, column) => Math.max(...all.map((cells) => cells[column]!.mark?.length ?? 0)));
  const stubs = sectionHeading === null ? "l" : "ll";
  const columns = groups[0]!.over.length
    ? [stubs, ...groups.map(({ headings }) => headings.map(() => "r").join(space(INNER_GAP)))].join(space(GROUP_GAP))
    : stubs + "r".repeat(stars.length);
  // A rule under every row would part nothing.
  const isList = sectionHeading !== null && sections.every(({ rows }) => rows.length === 1);
  const body = sections.flatMap(({ title, rows }, place) => {
    const across = sectionHeading === null && title !== "";
    const lines = rows.map((row, at) => {
      const section =
        sectionHeading === null
          ? []
          : [at === 0 ? stacked(brokenInto(nameLength, titleUnder(sectionHeading, title)), "tl") : ""];
      const cells = cellsAcross(groups, row).map((cell, column) => cellLatex(cell, stars[column]!));
      return `${[...section, stacked(brokenInto(nameLength, row.name), "tl"), ...cells].join(" & ").trim()} \\\\`;
    });
    const heading = `\\multicolumn{${stubs.length + stars.length}}{@{}l@{}}{\\itshape ${stacked(brokenInto(titleLength, title), "tl")}} \\\\`;
    return [...(isList && place > 0 ? [] : ["\\midrule"]), ...(across ? [heading] : []), ...lines];
  });
  const inner = ["\\toprule", ...headLines(table), ...body, "\\bottomrule"].map((line) => `  ${line}`);
  return withinLine([`\\begin{tabular}{@{}${columns}@{}}`, ...inner, "\\end{tabular}"]);
}

/** A booktabs table that fits the preset: too many columns go on below, and too many rows in a further float. */
export function paperTableLatex(table: PaperTable, float: Float): string {
  const floats = paginate(table, float.size.width).map((parts, page) => {
    const body = parts.flatMap((part, at) => [...(at ? ["\\par\\medskip"] : []), ...tabular(part)]);
    return latexFloat("table", float, ["\\footnotesize", "\\setlength{\\tabcolsep}{3.5pt}", ...body], page > 0);
  });
  return `% Needs booktabs and graphicx.\n${floats.join("\n")}`;
}
