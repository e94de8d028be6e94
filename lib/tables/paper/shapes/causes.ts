import type { CauseRow } from "@/lib/analysis/causes/causes";
import { PERCENT, type Metric } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import { formatNumber } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { UNLABELLED } from "../../cause-words";
import type { Table } from "../../column";
import { blockSections } from "../by-block";
import { captionOf, comparedName } from "../captions";
import { causeEvidence } from "../cause-evidence";
import { inNotation } from "../notation";
import type { PaperCell, PaperRow } from "../paper-table";
import type { CaptionedTable, OutputRequest } from "../request";

/** A count of tasks, and its share of the hurt ones. */
const cellsOf = (tasks: number, { hurt }: CauseRow, share: Metric): PaperCell[] => [
  { text: formatNumber(tasks) },
  { text: formatValue(hurt > 0 ? tasks / hurt : null, share) },
];

/** A row for each cause and two columns for each compared value, above the tasks that it hurt. */
export default async function causesShape(
  _: Table<CauseRow>,
  request: OutputRequest,
): Promise<CaptionedTable<CauseRow>> {
  const { rows, title, method } = await causeEvidence(request);
  const { hurt } = movementWords(request.selection.metric);
  const { scale, digits = scale === "fraction" ? 2 : 0 } = request.options;
  const share = inNotation(PERCENT, { scale, digits });
  const values = [...new Set(rows.map((row) => row.compared))];
  const line = (name: string, across: CauseRow[], tasksOf: (row: CauseRow) => number): PaperRow => ({
    name,
    cells: values.map((value) => {
      const row = across.find(({ compared }) => compared === value);
      return row ? cellsOf(tasksOf(row), row, share) : null;
    }),
  });
  const sections = blockSections(request, rows).map((section) => {
    const met = [...groupBy(section.rows, (row) => row.cause)].filter(
      ([cause, across]) => cause === null || across.some(({ cells }) => cells.length > 0),
    );
    return {
      title: section.title,
      rows: [
        ...met.map(([cause, across]) => line(cause ?? UNLABELLED, across, (row) => row.cells.length)),
        line(`All ${hurt} tasks`, section.rows, (row) => row.hurt),
      ],
    };
  });
  const groups = values.map((value) => ({
    over: [comparedName(request, value)],
    headings: ["Tasks", share.percent ? "%" : "Share"],
  }));
  return {
    rows,
    table: { sectionHeading: null, rowHeading: "Cause", groups, sections },
    caption: captionOf(request, [
      title,
      `${share.percent ? "Percentages" : "Shares"} are of all ${hurt} tasks, labelled or not.`,
      ...method,
    ]),
  };
}
