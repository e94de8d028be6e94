import type { CauseRow } from "@/lib/analysis/causes/causes";
import { groupBy } from "@/lib/system/collections";
import { formatNumber, formatShare } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import { UNLABELLED } from "../../cause-words";
import type { Table } from "../../column";
import { blockSections } from "../by-block";
import { captionOf, comparedName } from "../captions";
import { causeEvidence } from "../cause-evidence";
import type { PaperRow } from "../paper-table";
import type { CaptionedTable, OutputRequest } from "../request";

const share = ({ cells: { length }, hurt }: CauseRow): string =>
  length === 0 ? "0" : `${formatNumber(length)} (${formatShare(length / hurt)})`;

/** A row for each cause and a column for each compared value, above the tasks that it hurt. */
export default async function causesShape(
  _: Table<CauseRow>,
  request: OutputRequest,
): Promise<CaptionedTable<CauseRow>> {
  const { rows, title, method } = await causeEvidence(request);
  const { hurt } = movementWords(request.selection.metric);
  const values = [...new Set(rows.map((row) => row.compared))];
  const line = (name: string, across: CauseRow[], textOf: (row: CauseRow) => string): PaperRow => ({
    name,
    cells: values.map((value) => {
      const row = across.find(({ compared }) => compared === value);
      return row ? [{ text: textOf(row) }] : null;
    }),
  });
  const sections = blockSections(request, rows).map((section) => {
    const met = [...groupBy(section.rows, (row) => row.cause)].filter(
      ([cause, across]) => cause === null || across.some(({ cells }) => cells.length > 0),
    );
    return {
      title: section.title,
      rows: [
        ...met.map(([cause, across]) => line(cause ?? UNLABELLED, across, share)),
        line(`All ${hurt} tasks`, section.rows, (row) => formatNumber(row.hurt)),
      ],
    };
  });
  const groups = values.map((value) => ({ over: [], headings: [comparedName(request, value)] }));
  return {
    rows,
    table: { sectionHeading: null, rowHeading: "Cause", groups, sections },
    caption: captionOf(request, [title, `Cells count tasks, with their share of all ${hurt} tasks.`, ...method]),
  };
}
