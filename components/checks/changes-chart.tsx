import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { GroupRow } from "@/components/ui/table-parts";
import type { Changes } from "@/lib/analysis/checks/changes";
import type { CheckList } from "@/lib/analysis/checks/lists";
import { factorsKey } from "@/lib/study/condition";
import { labelOf, nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import type { Query } from "@/lib/study/links";
import { formatCount, formatList, MISSING, quoted } from "@/lib/text/format";
import type { Rerun } from "@/lib/views/checks/comparisons";
import type { ChecksView } from "@/lib/views/checks/page";

export const MOST_COMPARISONS = 10;
const MOST_RERUNS = 5;

/** At most `most` neighbours, ending as soon after `at` as they can. */
function around<Item>(items: readonly Item[], at: number, most: number): Item[] {
  const end = Math.max(most, at + 1);
  return items.slice(end - most, end);
}

/** `19 → 20`, under a heading that names the factor. */
function rerunName({ from, to }: Rerun, across: readonly string[]): string {
  const noun = `${nounOf(across[0]!)} `;
  return [from, to]
    .map((name) => (across.length === 1 && name.startsWith(noun) ? name.slice(noun.length) : name))
    .join(" → ");
}

interface RowProps {
  name: ReactNode;
  /** Its name for screen readers. */
  label: string;
  changes: Changes;
  /** What a rerun breaks of the same checks. */
  chance?: number;
  isRerun?: boolean;
  current: boolean;
  query: Query;
}

/** A bar to each side for what a change broke and fixed, on one scale with the reruns. Every number opens its checks. */
export function ChangesChart({ view }: { view: ChecksView }): ReactElement {
  const { comparisons: all, focus, compare } = view;
  const comparisons = around(
    all,
    all.findIndex(({ compared }) => compared === focus),
    MOST_COMPARISONS,
  );
  const chosen = view.reruns.findIndex(({ rerun }) => rerun === view.rerun);
  const reruns = around(view.reruns, chosen < 0 ? view.reruns.length - 1 : chosen, MOST_RERUNS);
  const counts = [...comparisons, ...reruns].flatMap(({ fixed, broke }) => [fixed, broke]);
  // Every number gets the same room, so that every bar has the same scale.
  const digits = Math.max(...counts.map((count) => formatCount(count).length));
  const longest = Math.max(1, ...counts, ...comparisons.map(({ chance }) => chance?.broke ?? 0));
  const length = (count: number): string => `${(100 * count) / longest}%`;
  const hasChance = comparisons.some(({ chance }) => chance);
  const hasOneSided = comparisons.some(({ oneSided }) => oneSided > 0);
  const repeated = comparisons.some(({ fell, rose, fixed, broke }) => fell !== broke || rose !== fixed);
  const others: [heading: string, list: CheckList, count: (changes: Changes) => number, shown: boolean][] = [
    ["Fell", "fell", ({ fell }) => fell, repeated],
    ["Rose", "rose", ({ rose }) => rose, repeated],
    ["Graded on both", "paired", ({ paired }) => paired, true],
    ["On one side", "one-sided", ({ oneSided }) => oneSided, hasOneSided],
  ];
  const columns = others.filter(([, , , shown]) => shown);

  function row({ name, label, changes, chance, isRerun, current, query }: RowProps): ReactElement {
    const link = (list: CheckList, heading: string, count: number): ReactElement => (
      <PageLink
        page="checks"
        query={{ block: factorsKey(view.block), ...query, list }}
        hash="list"
        aria-label={`${label}, ${heading.toLowerCase()}: ${formatCount(count)}`}
        className="quiet-link inline-block min-w-6 leading-6"
      >
        {formatCount(count)}
      </PageLink>
    );
    const bar = (list: "broke" | "fixed"): ReactElement => {
      const edge = list === "broke" ? "right" : "left";
      const color = isRerun ? "bg-line-strong" : list === "broke" ? "bg-bad" : "bg-good";
      return (
        <td className={clsx("w-1/3 p-0!", list === "broke" && "border-r border-line-strong")}>
          <div className={clsx("flex items-center", list === "broke" && "flex-row-reverse")}>
            <span
              className={clsx("box-content shrink-0 px-2 font-medium tabular-nums", list === "broke" && "text-right")}
              style={{ width: `max(${digits}ch, 1.5rem)` }}
            >
              {changes.paired > 0 ? link(list, list, changes[list]) : MISSING}
            </span>
            <div aria-hidden className="relative h-7 min-w-10 flex-1">
              <div className={clsx("absolute inset-y-2", color)} style={{ [edge]: 0, width: length(changes[list]) }} />
              {chance !== undefined && (
                <div className="absolute inset-y-0.5 w-0.5 bg-ink" style={{ [edge]: length(chance) }} />
              )}
            </div>
          </div>
        </td>
      );
    };
    return (
      <tr key={label} className={clsx(current && "bg-accent-soft/60!")}>
        <th scope="row" className="min-w-20 py-0! sm:whitespace-nowrap">
          <PageLink
            page="checks"
            query={{ block: factorsKey(view.block), ...query }}
            scroll={false}
            aria-current={current || undefined}
            className="inline-block leading-6 hover:text-accent hover:underline"
          >
            {name}
          </PageLink>
        </th>
        {bar("broke")}
        {bar("fixed")}
        {hasChance && (
          <td className="num py-0!">
            {chance === undefined ? !isRerun && MISSING : link("flaky", "By chance", chance)}
          </td>
        )}
        {columns.map(([heading, list, count]) => (
          <td key={list} className="num py-0! text-muted">
            {link(list, heading, count(changes))}
          </td>
        ))}
      </tr>
    );
  }

  return (
    <DataTable label={`Checks that each ${nounOf(compare)} broke and fixed`}>
      <thead>
        <tr>
          <th scope="col">{labelOf(compare)}</th>
          <th scope="col" className="pr-2! text-right!">
            Broke
          </th>
          <th scope="col" className="pl-2!">
            Fixed
          </th>
          {hasChance && (
            <th scope="col" className="num">
              <span aria-hidden className="mr-1.5 inline-block h-3 w-0.5 bg-ink align-middle" />
              By chance
            </th>
          )}
          {columns.map(([heading]) => (
            <th key={heading} scope="col" className="num">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {comparisons.map((each) =>
          row({
            name: <ValueName name={each.compared} />,
            label: each.compared,
            changes: each,
            chance: each.chance?.broke,
            current: each.compared === focus && view.rerun === null && all.length + reruns.length > 1,
            query: { interface: each.compared },
          }),
        )}
      </tbody>
      {reruns.length > 0 && (
        <tbody>
          <GroupRow span={3 + Number(hasChance) + columns.length}>
            {quoted(NONE)} against itself, from one {formatList(view.rerunAcross.map(nounOf))} to the next
            {reruns.length < view.reruns.length && ` (${reruns.length} of ${view.reruns.length})`}
          </GroupRow>
          {reruns.map((each) =>
            row({
              name: rerunName(each, view.rerunAcross),
              label: `${NONE}, ${each.from} to ${each.to}`,
              changes: each,
              isRerun: true,
              current: each.rerun === view.rerun,
              query: { interface: focus, rerun: each.rerun },
            }),
          )}
        </tbody>
      )}
    </DataTable>
  );
}
