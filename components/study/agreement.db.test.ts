// One page, one selection: what a page says in words, in its tables and behind its links is the same.
import fc from "fast-check";
import { expect, test } from "vitest";
import { opening, subjectOf } from "@/components/transfer/opening";
import type { Cells } from "@/lib/analysis/cells";
import type { Movement } from "@/lib/analysis/pairing";
import { resultRows } from "@/lib/analysis/results";
import { select, type Selection } from "@/lib/analysis/selection";
import { closeDatabase } from "@/lib/db/database";
import { sum } from "@/lib/stats/sample";
import { factorsKey } from "@/lib/study/condition";
import { attributeQuery, queryOf, queryString, type PageTarget, type Query } from "@/lib/study/links";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { tasksLink } from "@/lib/tables/columns";
import { tableRecords, type TableRecord } from "@/lib/tables/formats";
import type { TableName } from "@/lib/tables/list";
import type { ShownTable } from "@/lib/tables/shown";
import { experimentWith } from "@/lib/testing/database";
import { randomOptions, randomRecords } from "@/lib/testing/random-study";
import { counted } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import { costView } from "@/lib/views/cost/page";
import type { Experiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { overviewView } from "@/lib/views/overview/page";
import { scalingView } from "@/lib/views/scaling/page";
import { loadTable } from "@/lib/views/table/load";
import { tasksView, type TasksView } from "@/lib/views/tasks/page";
import { transferView } from "@/lib/views/transfer/page";

async function forRandomStudies(
  check: (
    open: (link: PageTarget) => Promise<TasksView>,
    selection: Selection,
    tables: (name: TableName, more?: RawOptions) => Promise<TableRecord[]>,
    experiment: Experiment,
  ) => Promise<void>,
) {
  await fc.assert(
    fc.asyncProperty(randomRecords, randomOptions, async (records, raw) => {
      const experiment = await experimentWith(records);
      const open = async ({ query }: PageTarget) => {
        const address = queryOf(new URLSearchParams(queryString({ ...(raw as Query), ...query })));
        return tasksView(experiment, await loadSelection(experiment, selectionOptions(address)), address);
      };
      const tables = async (name: TableName, more = {}) =>
        tableRecords(await loadTable(experiment, name, { ...raw, ...more }));
      await check(open, await loadSelection(experiment, selectionOptions(raw)), tables, experiment);
      await closeDatabase(experiment.db.location);
    }),
    { numRuns: 25 },
  );
}

test("Overview's sentences, arrows and links agree with its table and its download", () =>
  forRandomStudies(async (open, selection, tables, experiment) => {
    const { rows, comparisons, findings, block } = await overviewView(experiment, selection);
    expect((await tables("results")).map(({ reward, tasks }) => [reward, tasks])).toEqual(
      rows.map(({ outcome }) => [outcome.mean, outcome.n]),
    );
    for (const row of rows) {
      const { score } = await open(tasksLink(row));
      expect([score!.reward.mean, score!.reward.n]).toEqual([row.outcome.mean, row.outcome.n]);
    }

    const rowOf = ({ condition }: Cells) => rows.find((row) => row.condition === condition)!;
    const members = selection.blocks.find(({ factors }) => factors === block)?.members.map(rowOf) ?? [];
    const headline = findings.find(({ kind }) => kind === "best")?.headline;
    const scored = members.filter(({ outcome }) => outcome.n > 0);
    if (scored.length > 0) {
      const means = scored.map(({ outcome }) => outcome.mean!);
      const best = selection.metric.direction === "lower" ? Math.min(...means) : Math.max(...means);
      expect(headline).toContain(formatValue(best, scored[0]!.metric));
    }

    // On shared tasks a paired difference is the difference of the two means in the table.
    for (const each of selection.options.shared_tasks ? selection.blocks : []) {
      for (const { compared, delta } of comparisons.filter((row) => row.block === each.factors && row.delta.n > 0)) {
        const [own, baseline] = [
          rowOf(each.members.find((cells) => cells.compared === compared)!),
          rowOf(each.baseline!),
        ];
        expect([delta.n, delta.mean]).toEqual([
          own.outcome.n,
          expect.closeTo(own.outcome.mean! - baseline.outcome.mean!, 9),
        ]);
      }
    }
  }));

test("Transfer's sentence, table, chart, lists and downloads count the same tasks", () =>
  forRandomStudies(async (open, selection, tables) => {
    const { block } = await transferView(selection);
    if (!block?.chart) return;
    const linked = block.table.sections[0]!.rows.flat().filter(({ link }) => link?.query.pattern);
    expect(linked).toHaveLength(3 * block.rows.length);
    for (const { text, link } of linked) expect(String((await open(link!)).counts.listed)).toBe(text);

    const losses = ({ fell, rose }: Movement) => (selection.metric.direction === "lower" ? rose : fell);
    const subject = subjectOf(block);
    expect(opening(block, "condition")).toContain(` ${losses(subject)} of ${counted(subject.delta.n, "task")}: `);
    expect(block.chart.panels[0]!.rows.map(({ tasks }) => tasks)).toEqual(block.rows.map(({ delta }) => delta.n));
    for (const { link, tasks } of block.chart.panels[0]!.rows) expect((await open(link!)).counts.listed).toBe(tasks);

    const hurt = await tables("hurt", { block: factorsKey(block.factors) });
    expect(hurt).toHaveLength(sum(block.rows.map(losses)));
    expect([...new Set(hurt.map((row) => row.task_id))]).toEqual(block.hurt.rows.map(({ id }) => id));
    for (const group of block.breakdown?.kind === "attribute" ? block.breakdown.rows : []) {
      const query = { pattern: "hurt", ...attributeQuery(block.breakdown!.by, group.name) };
      expect((await open(tasksLink({ ...group, block: block.factors }, query))).counts.listed).toBe(losses(group));
    }
  }));

test("Cost's and Scaling's points are the means of the results table", () =>
  forRandomStudies(async (_open, selection) => {
    const shown = (table: ShownTable, heading: string) => {
      const at = table.columns.findIndex((column) => column.heading === heading);
      return table.sections.flatMap(({ rows }) => rows.map((row) => row[at]!.text)).sort();
    };
    const { table, block } = await costView(selection);
    const means = resultRows(selection)
      .filter(({ condition }) => selection.compare.name === "backend" || condition.backend === block?.backend)
      .map(({ outcome, metric }) => formatValue(outcome.mean, metric));
    if (table) expect(shown(table, selection.metric.label)).toEqual(means.toSorted());

    const scaling = scalingView(selection);
    const all = resultRows(select(selection.study, scaling.options));
    for (const end of scaling.rows.flatMap(({ from, to }) => [from, to])) {
      expect(end.outcome).toEqual(all.find(({ condition }) => condition === end.condition)!.outcome);
    }
  }));
