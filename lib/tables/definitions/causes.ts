import type { Agreement } from "@/lib/analysis/causes/agreement";
import { countCauses, type CauseRow, type Causes } from "@/lib/analysis/causes/causes";
import { PEOPLE } from "@/lib/analysis/causes/labels";
import type { Selection } from "@/lib/analysis/selection";
import { blockLink, type PageTarget } from "@/lib/study/links";
import { counted, formatList, formatShare } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import { agreementSentence, agreementsShown, provenanceSentence, UNLABELLED } from "../cause-words";
import type { Column, Table } from "../column";
import { blockColumns, comparedColumn, numberColumn, otherColumn, textColumn } from "../columns";
import { NOTHING_TO_COMPARE, type TableDefinition } from "../definition";

/** Lists the tasks that a row counted. */
export function causeLink({ block, compared, cause }: CauseRow, source: string): PageTarget {
  return blockLink("causes", block, {
    tab: "tasks",
    labelled_by: source,
    of: compared,
    cause,
    unlabelled: cause === null,
  });
}

function notesOf(causes: Causes): string[] {
  if (causes.sources.length === 0) {
    return ['No hurt task has a cause yet. Tag episodes in the dashboard, or run "skillalign annotate".'];
  }
  const others = causes.sources.filter(({ name }) => name !== causes.source);
  const uncounted = formatList(others.map(({ name, tasks }) => `${name} (${counted(tasks, "task")})`));
  return [
    provenanceSentence(causes),
    ...agreementsShown(causes).map(agreementSentence),
    ...(uncounted ? [`Other labels, which --labelled-by counts instead: ${uncounted}.`] : []),
  ];
}

function causesTable(selection: Selection, causes: Causes): Table<CauseRow> {
  const { source, rows } = causes;
  const agreement = causes.agreements.find(({ model }) => model === source);
  const agreed = (key: string, read: (of: Agreement) => number | null): Column<CauseRow> =>
    numberColumn(key, undefined, () => (agreement ? read(agreement) : null));
  return {
    rows,
    notes: notesOf(causes),
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      { ...textColumn<CauseRow>("cause", "Cause", (row) => row.cause), display: (row) => row.cause ?? UNLABELLED },
      comparedColumn(selection),
      otherColumn(selection, "baseline", undefined, () => selection.baseline),
      numberColumn("tasks", "Tasks", (row) => row.cells.length),
      numberColumn("hurt_tasks", `Of ${movementWords(selection.metric).hurt}`, (row) => row.hurt),
      numberColumn("share", "Share", (row) => (row.hurt > 0 ? row.cells.length / row.hurt : null), formatShare),
      numberColumn("labelled_tasks", undefined, (row) => row.labelled),
      {
        ...textColumn("labelled_by", "Labels", () => source),
        display: () => (source === PEOPLE ? source : `model-labelled (${source})`),
      },
      textColumn("model_labelled", undefined, () => source !== PEOPLE),
      numberColumn("corrected", undefined, () => (source === PEOPLE ? null : causes.corrected)),
      agreed("agreement_episodes", (of) => of.episodes),
      agreed("agreement_agreed", (of) => of.agreed),
      agreed("agreement_kappa", (of) => of.kappa),
    ],
  };
}

const causes: TableDefinition = {
  async build({ selection, options, stored }) {
    return causesTable(selection, countCauses(selection, await stored.labels(), options.labelled_by));
  },
  needs: "baseline",
  empty: NOTHING_TO_COMPARE,
};

export default causes;
