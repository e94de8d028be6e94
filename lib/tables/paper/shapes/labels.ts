import type { LabelRow } from "@/lib/study/replay";
import { groupBy } from "@/lib/system/collections";
import { columnAt, type Table } from "@/lib/tables/column";
import { displayCell } from "@/lib/tables/formats";
import { displayName } from "@/lib/text/condition";
import { blockSections, sectionHeadingOf } from "../by-block";
import { captionOf, settingOf } from "../captions";
import { labelsEvidence } from "../replay-evidence";
import type { CaptionedTable, OutputRequest } from "../request";

/** A row for each interface, and a column for each selector. */
export default async function labelsShape(
  flat: Table<LabelRow>,
  request: OutputRequest,
): Promise<CaptionedTable<LabelRow>> {
  const { rows, method, partial, sample } = await labelsEvidence(request, flat.rows);
  const name = (text: string): string => displayName(request.options.names, text);
  const textAt = (path: string, row: LabelRow): string => displayCell(columnAt(flat, path)!, row);
  const selectors = [...new Set(rows.map((row) => row.selector))];
  const sections = blockSections(request, rows).map(({ title, rows: own }) => ({
    title,
    rows: Array.from(groupBy(own, (row) => row.interface).values(), (across) => ({
      name: name(textAt("interface", across[0]!)),
      cells: selectors.map((selector) => {
        const row = across.find((each) => each.selector === selector);
        return row ? [{ text: textAt("count", row) }] : null;
      }),
    })),
  }));
  const groups = selectors.map((selector) => ({ over: [], headings: [name(selector)] }));
  const setting = settingOf(
    request,
    rows.map(({ block }) => block),
  );
  return {
    rows,
    table: { sectionHeading: sectionHeadingOf(rows), rowHeading: "Interface", groups, sections },
    caption: captionOf(request, [
      `The tasks for which each interface is chosen${setting}.`,
      method,
      partial && "A policy's column counts only the tasks that it covers.",
      sample,
    ]),
  };
}
