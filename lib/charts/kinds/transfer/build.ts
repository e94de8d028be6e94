import type { Selection } from "@/lib/analysis/selection";
import { countsShares, wholeCounts, type TransferRow } from "@/lib/analysis/transfer";
import { levelOf } from "@/lib/charts/chart";
import { factorNames, factorsKey, valueOf } from "@/lib/study/condition";
import { METHODS } from "@/lib/study/estimate";
import { labelOf } from "@/lib/study/factor";
import type { PageTarget } from "@/lib/study/links";
import { groupBy } from "@/lib/system/collections";
import { tasksLink } from "@/lib/tables/columns";
import { describeFactor } from "@/lib/text/condition";
import { VERDICTS } from "@/lib/text/verdict";
import type { ForestRow, TransferChart, TransferPanel } from "./chart";

function forestRow(compare: string, row: TransferRow, across: string | null): ForestRow {
  const { compared, delta, helped, hurt, metric } = row;
  const part = across === null ? null : valueOf(row.block, across);
  const comparable = delta.method !== "different-scales";
  const relation = labelOf(VERDICTS[delta.verdict].relation);
  // An overall difference has no one list of tasks.
  const link = (pattern: string): PageTarget | undefined => (row.parts ? undefined : tasksLink(row, { pattern }));
  return {
    compared,
    part,
    title: describeFactor(compare, compared) + (part === null ? "" : ` · ${describeFactor(across!, part)}`),
    tasks: delta.n,
    delta: comparable ? levelOf(delta) : null,
    significant: delta.verdict !== "unclear",
    finding: delta.pHolm === null ? METHODS[delta.method] : `${relation} the baseline, after Holm's adjustment`,
    helped: comparable ? helped : 0,
    hurt: comparable ? hurt : 0,
    hurtByChance: comparable && metric.direction ? row.hurtByChance : null,
    link: link("paired"),
    helpedLink: link("helped"),
    hurtLink: link("hurt"),
  };
}

/** What a rerun would hurt is a sum of shares, so it has no place beside whole counts. */
function inWholeTasks(row: TransferRow): TransferRow {
  return { ...row, ...wholeCounts(row), hurtByChance: null, parts: row.parts && row.parts.map(inWholeTasks) };
}

/** Under each overall difference stand those of its blocks. */
export function transferChart(
  { compare, baseline }: Selection,
  given: TransferRow[],
  wholeTasks = false,
): TransferChart {
  const across = acrossOf(given);
  const whole = wholeTasks && given.flatMap((row) => [row, ...(row.parts ?? [])]).some(countsShares);
  const rows = whole ? given.map(inWholeTasks) : given;
  const panels = Array.from(groupBy(rows, ({ block }) => factorsKey(block)).values(), (own): TransferPanel => ({
    factors: own[0]!.block,
    metric: own[0]!.metric,
    rows: own.flatMap((row) => [
      forestRow(compare.name, row, null),
      ...(across === null ? [] : row.parts!.map((part) => forestRow(compare.name, part, across))),
    ]),
  }));
  return { kind: "transfer", compare: compare.name, baseline, across, whole, panels };
}

/** The factor that the parts have and their overall rows lack. */
function acrossOf(rows: readonly TransferRow[]): string | null {
  const inParts = factorNames(rows.flatMap(({ parts }) => parts ?? []).map(({ block }) => block));
  return inParts.find((name) => rows.every(({ block }) => block[name] === undefined)) ?? null;
}
