import type { CauseRow, Causes } from "@/lib/analysis/causes/causes";
import type { Selection } from "@/lib/analysis/selection";
import { factorsKey } from "@/lib/study/condition";
import { groupBy } from "@/lib/system/collections";
import { creditOf } from "@/lib/tables/cause-words";
import { causeLink } from "@/lib/tables/definitions/causes";
import type { CausesChart } from "./chart";

export const CAUSES_DRAWN = 12;

/** The commonest causes, and the unlabelled tasks, which are always shown. */
export function causesChart({ compare, metric }: Selection, all: Causes, rows: readonly CauseRow[]): CausesChart {
  const met = new Set(rows.filter(({ cells }) => cells.length > 0).map(({ cause }) => cause));
  const named = all.causes.filter((cause) => cause !== null && met.has(cause));
  const causes = [...named.slice(0, CAUSES_DRAWN), null];
  const panels = Array.from(groupBy(rows, ({ block }) => factorsKey(block)).values(), (own) => ({
    factors: own[0]!.block,
    metric,
    plots: Array.from(
      groupBy(own, (row) => row.compared),
      ([compared, down]) => ({
        compared,
        hurt: down[0]!.hurt,
        bars: causes.map((cause) => {
          const row = down.find((each) => each.cause === cause)!;
          return { tasks: row.cells.length, link: causeLink(row, all.source) };
        }),
      }),
    ),
  }));
  return {
    kind: "causes",
    compare: compare.name,
    causes,
    panels,
    credit: named.length > 0 ? creditOf(all.source) : "",
  };
}
