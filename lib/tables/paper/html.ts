import { escapeHtml, oneLine } from "@/lib/text/escape";
import { cellsAcross, hasTitles, headingSpans, titleUnder, type PaperCell, type PaperTable } from "./paper-table";

const text = (content: string): string => escapeHtml(oneLine(content));

function cellHtml({ text: content, bold, mark }: PaperCell): string {
  return `<td>${bold ? `<b>${text(content)}</b>` : text(content)}${mark ? `<sup>${mark}</sup>` : ""}</td>`;
}

/** A paper's table as markup with no styles of its own, for the report and the preview. All its text is escaped. */
export function paperTableHtml(table: PaperTable): string {
  const { groups, sections, rowHeading } = table;
  const sectionHeading = hasTitles(table) ? table.sectionHeading : null;
  const stubs = [sectionHeading ?? [], rowHeading].flat();
  const headings = groups.flatMap((group) => group.headings);
  const spanning = headingSpans(groups).map(
    (spans) =>
      `<tr><td colspan="${stubs.length}"></td>${spans.map(({ text: name, span }) => `<th class="over" colspan="${span}"><div>${text(name)}</div></th>`).join("")}</tr>`,
  );
  const last = [
    ...stubs.map((name) => `<th class="name">${text(name)}</th>`),
    ...headings.map((name) => `<th>${text(name)}</th>`),
  ];
  const bodies = sections.map(({ title, rows }) => {
    const titled = (span: string): string =>
      title
        ? `<th class="name" scope="rowgroup" ${span}>${text(sectionHeading === null ? title : titleUnder(sectionHeading, title))}</th>`
        : `<td ${span}></td>`;
    const across =
      sectionHeading === null && title !== ""
        ? `<tr class="title">${titled(`colspan="${1 + headings.length}"`)}</tr>`
        : "";
    const lines = rows.map((row, at) => {
      const section = sectionHeading !== null && at === 0 ? titled(`rowspan="${rows.length}"`) : "";
      return `<tr>${section}<th class="name" scope="row">${text(row.name)}</th>${cellsAcross(groups, row).map(cellHtml).join("")}</tr>`;
    });
    return `<tbody>${across}${lines.join("\n")}</tbody>`;
  });
  return `<table class="paper-table"><thead>${spanning.join("")}<tr>${last.join("")}</tr></thead>\n${bodies.join("\n")}</table>`;
}
