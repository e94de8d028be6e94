import { blockFindings, studyFindings } from "@/lib/analysis/findings/findings";
import { chooseCost } from "@/lib/analysis/metric-choice";
import type { Factors } from "@/lib/study/condition";
import type { Finding } from "@/lib/study/finding";
import { describeFactors } from "@/lib/text/condition";
import type { Table } from "../column";
import { blockColumns, textColumn } from "../columns";
import { NOTHING_TO_COMPARE, type TableDefinition } from "../definition";

interface FindingRow extends Finding {
  /** Null for a finding about all the selected blocks. */
  block: Factors | null;
}

const findings: TableDefinition = {
  async build({ selection, options, stored }): Promise<Table<FindingRow>> {
    const cost = chooseCost(selection, options.cost);
    const { across, gaps } = studyFindings(selection);
    const rows: FindingRow[] = [];
    for (const block of selection.blocks) {
      const own = [...(await stored.warnings(block)), ...blockFindings(selection, block, cost)];
      rows.push(...own.map((finding) => ({ ...finding, block: block.factors })));
    }
    rows.push(...[...across, ...gaps].map((finding) => ({ ...finding, block: null })));
    return {
      rows,
      columns: [
        ...blockColumns<FindingRow>(selection, [], (row) => row.block),
        textColumn("about", "About", (row) => (row.block ? describeFactors(row.block) : "The study")),
        textColumn("kind", undefined, (row) => row.kind),
        textColumn("finding", "Finding", (row) => `${row.headline} ${row.detail}`),
      ],
    };
  },
  empty: NOTHING_TO_COMPARE,
  whole: true,
};
export default findings;
