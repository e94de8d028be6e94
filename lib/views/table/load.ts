import { requireValue } from "@/lib/analysis/filters";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { requireInterface, whyEmpty, whyNoBaseline, withinFocus, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { plainValue, valueSpelled } from "@/lib/study/factor";
import { findingText } from "@/lib/study/finding";
import { findNamed } from "@/lib/study/names";
import { SELECTION_OPTIONS, type AnalysisOptions, type RawOptions } from "@/lib/study/options";
import { analysisOptions, readOptions, refuseIdleOptions, selectionOptions } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import { columnAt, type Column, type Table } from "@/lib/tables/column";
import { textColumn } from "@/lib/tables/columns";
import type { TableDefinition, TableRequest } from "@/lib/tables/definition";
import { ROW_OPTIONS, TABLES, type TableName } from "@/lib/tables/list";
import { comparedPath } from "@/lib/tables/shown";
import { describeFactors } from "@/lib/text/condition";
import { loadLabels } from "../causes/stored";
import { loadBehaviours, loadSkillFindings, loadSkillUses } from "../behaviours/load";
import { loadGradingFindings } from "../checks/grading";
import { loadMatrix } from "../checks/tallies";
import { loadSelection } from "../experiment/study";
import { loadReplay } from "../policy/replay";

/** Keeps the rows of the interfaces that `wanted` names, and the baseline's. No number changes. */
function narrowed(table: Table<unknown>, selection: Selection, wanted: readonly string[]): Table<unknown> {
  if (wanted.length === 0) return table;
  const { study, compare, baseline } = selection;
  const interfaces = findNamed(study.factors, "interface")!;
  // On a page, `interface` is a value of whichever factor is compared, and its downloads pass it on.
  const isCompared = (typed: string): boolean =>
    valueSpelled(interfaces, typed) === undefined && valueSpelled(compare, typed) !== undefined;
  const factor = wanted.every(isCompared) ? compare : interfaces;
  const kept = new Set<unknown>(wanted.map((typed) => plainValue(factor, requireValue(factor, typed))));
  if (factor === compare) kept.add(plainValue(factor, baseline));
  const naming = (factor === compare ? [comparedPath(selection), "other"] : ["interface"]).flatMap(
    (path) => columnAt(table, path) ?? [],
  );
  return { ...table, rows: table.rows.filter((row) => naming.every((column) => kept.has(column.value(row)))) };
}

/** The selection that a table is built on, and all that it is built from. Refuses one that cannot fill it. */
export function tableRequest(
  experiment: Experiment,
  given: Selection,
  { needs }: Pick<TableDefinition, "needs">,
  options: AnalysisOptions,
): TableRequest {
  const selection = withinFocus(needs === "interface" ? requireInterface(given, "a table of policies") : given);
  const refusal = whyEmpty(selection) ?? (needs === "baseline" ? whyNoBaseline(selection) : null);
  if (refusal) throw new UserError(refusal);
  return {
    selection,
    options,
    stored: {
      labels: () => loadLabels(experiment),
      replay: () => loadReplay(experiment, selection),
      checks: (block) => loadMatrix(experiment, selection, block),
      behaviours: (block) => loadBehaviours(experiment, selection, block),
      skillUses: (block) => loadSkillUses(experiment, selection, block),
      warnings: async (block) => [
        ...(await loadGradingFindings(experiment, selection, [block])),
        ...(await loadSkillFindings(experiment, selection, block)),
      ],
    },
  };
}

/** What JSON and CSV add to every row. */
export function provenanceColumns({ study, metric }: Selection): Column<unknown>[] {
  return [
    textColumn("simulated", undefined, () => study.simulated),
    textColumn("metric", undefined, () => metric.name),
  ];
}

/** Any table, under options as a query or the command line gives them. Its notes are for the reader of its rows. */
export async function loadTable(experiment: Experiment, name: TableName, raw: RawOptions): Promise<Table<unknown>> {
  const { default: definition } = await TABLES[name].load();
  const own = [...TABLES[name].options, ...(definition.whole ? [] : Object.keys(ROW_OPTIONS))];
  refuseIdleOptions(`the ${name} table`, raw, [...own, ...Object.keys(SELECTION_OPTIONS)]);
  const request = tableRequest(
    experiment,
    await loadSelection(experiment, selectionOptions(raw), raw),
    definition,
    analysisOptions(raw),
  );
  const { selection } = request;
  const whole = await definition.build(request);
  const {
    rows,
    columns,
    nested = [],
    notes = [],
  } = narrowed(whole, selection, readOptions(ROW_OPTIONS, raw).interface);
  const { simulated } = selection.study;
  const unpaired = definition.needs === "baseline" ? selection.blocks.filter((block) => !block.baseline) : [];
  const grading = definition.needs === "baseline" ? await loadGradingFindings(experiment, selection) : [];
  return {
    rows,
    nested: ["factors", ...nested],
    columns: [...columns, ...provenanceColumns(selection)],
    notes: [
      ...(simulated ? ["These data are simulated."] : []),
      ...(whole.rows.length === 0 ? [definition.empty] : []),
      ...notes,
      ...unpaired.map(
        ({ factors }) => `Left out, having no one "${selection.baseline}" run: ${describeFactors(factors)}`,
      ),
      ...(name === "findings" ? [] : [...grading, ...caveatsOf(selection)]).map(findingText),
    ],
  };
}
