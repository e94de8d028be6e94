import { clsx } from "clsx";
import { Check, X } from "lucide-react";
import type { ReactElement } from "react";
import { sideQuery } from "@/components/compare/address";
import { PageLink } from "@/components/shell/page-link";
import { Sentence } from "@/components/study/sentence";
import { TableDownload } from "@/components/study/table-download";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { Section } from "@/components/ui/page";
import { Pager } from "@/components/ui/query-controls";
import { QueryTabs } from "@/components/ui/query-tabs";
import type { CheckList as ListName } from "@/lib/analysis/checks/lists";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import type { Query } from "@/lib/study/links";
import { counted, formatNumber, MISSING, quoted } from "@/lib/text/format";
import type { ChecksView } from "@/lib/views/checks/page";
import type { ListedCheck, ShownPair } from "@/lib/views/checks/rows";
import { valuePhrase } from "./opening";

const TITLES: Record<ListName, string> = {
  broke: "Broke",
  fixed: "Fixed",
  fell: "Fell",
  rose: "Rose",
  flaky: "Flip on a rerun",
  "all-fail": "Everyone fails",
  "all-pass": "Everyone passes",
  paired: "Graded on both",
  "one-sided": "Graded on one side",
  all: "All",
};

/** The lists worth offering, and the one that is open. */
function listsOf(view: ChecksView): ListName[] {
  const moves: ListName[] = view.repeated ? ["fell", "rose"] : ["broke", "fixed"];
  const others: ListName[] = ["flaky", "one-sided"];
  const offered: ListName[] = [
    ...(view.focus === null ? [] : moves),
    ...(view.rerun === null ? [...others.filter((list) => view.counts[list] > 0), "all-fail", "all-pass"] : []),
    "all",
    view.list,
  ] as ListName[];
  return (Object.keys(TITLES) as ListName[]).filter((list) => offered.includes(list));
}

function describeList(view: ChecksView): string {
  const rerun = view.reruns.find((each) => each.rerun === view.rerun);
  const [before, after] = rerun
    ? [`${quoted(NONE)} in ${rerun.from}`, `${quoted(NONE)} in ${rerun.to}`]
    : [view.baseline, view.focus].map((value) => (value === null ? "another run" : valuePhrase(view, value)));
  const sometimes = view.repeated ? " in some pair of episodes" : "";
  const everyone = `in every episode of each ${nounOf(view.compare)} that was graded on them`;
  const phrases: Record<ListName, string> = {
    broke: `passed under ${before} and failed under ${after}${sometimes}`,
    fixed: `failed under ${before} and passed under ${after}${sometimes}`,
    fell: `passed less often under ${after} than under ${before}, largest fall first`,
    rose: `passed more often under ${after} than under ${before}, largest rise first`,
    flaky: `both passed and failed in reruns of ${view.rerunAcross.length > 0 ? quoted(NONE) : "the baseline"}`,
    "all-fail": `failed ${everyone}`,
    "all-pass": `passed ${everyone}`,
    paired: `graded under both ${before} and ${after}`,
    "one-sided": `graded under only one of ${before} and ${after}, and so neither fixed nor broken. Failures come first. A reworded check counts as a new one`,
    all: "in all, failures first",
  };
  const more = view.moreColumns > 0 ? ` There is no room for ${counted(view.moreColumns, "more condition")}.` : "";
  return `${counted(view.checks.total, "check")} ${phrases[view.list]}.${more}`;
}

function comparing(view: ChecksView, { taskId }: ListedCheck, [left, right]: ShownPair): Query {
  return {
    block: factorsKey(view.block),
    task: taskId,
    ...(left && sideQuery("left", left, left.repeat)),
    ...(right && sideQuery("right", right, right.repeat)),
    tab: "results",
  };
}

function Cell({ view, check, column }: { view: ChecksView; check: ListedCheck; column: number }): ReactElement {
  const cell = check.cells[column];
  if (!cell) {
    return (
      <span title="Not graded" className="text-muted">
        {MISSING}
      </span>
    );
  }
  const { passed, episodes } = cell;
  const Icon = passed > 0 ? Check : X;
  const verdict = episodes > 1 ? `${passed} of ${episodes} passed` : passed > 0 ? "passed" : "failed";
  return (
    <PageLink
      page="compare"
      query={comparing(view, check, cell.pair)}
      aria-label={`${view.columns[column]!.name}: ${verdict}`}
      className={clsx(
        "mx-auto grid h-6 w-fit min-w-9 place-items-center rounded px-1.5 text-xs font-medium tabular-nums ring-current hover:ring-1",
        passed === episodes
          ? "bg-good-soft text-good"
          : passed === 0
            ? "bg-bad-soft text-bad"
            : "bg-warn-soft text-warn",
      )}
    >
      {episodes > 1 ? `${passed}/${episodes}` : <Icon aria-hidden className="size-3.5" strokeWidth={2.5} />}
    </PageLink>
  );
}

/** One list of checks, by condition. */
export function CheckList({ view }: { view: ChecksView }): ReactElement {
  const { list, counts, columns, checks } = view;
  // With repeats these lists hold more checks than their shares add up to.
  const titles = view.repeated ? { ...TITLES, broke: "Ever broke", fixed: "Ever fixed" } : TITLES;
  const choices = listsOf(view).map((value) => ({ value, label: `${titles[value]} ${formatNumber(counts[value])}` }));
  const weighted = list === "flaky" || (view.repeated && (list === "broke" || list === "fixed"));
  // A phone has room for the two sides only.
  const lookOf = (compared: boolean): string | false =>
    compared ? columns.length > 2 && "bg-sunken/60" : columns.some((each) => each.compared) && "max-sm:hidden";
  return (
    <Section id="list" title="Checks by condition">
      <QueryTabs
        label="List"
        current={list}
        name="list"
        tabs={choices}
        actions={
          <TableDownload table="checks" query={{ block: view.values.length > 1 ? factorsKey(view.block) : null }} />
        }
      />
      <p className="my-2 text-sm wrap-anywhere text-muted">
        <Sentence>{describeList(view)}</Sentence>
      </p>
      {checks.total > 0 && (
        <DataTable label="Checks by condition">
          <thead>
            <tr>
              <th scope="col" className="w-full min-w-48">
                Check
              </th>
              {columns.map(({ name, isValue, compared }) => (
                <th
                  key={name}
                  scope="col"
                  className={clsx("px-2! text-center!", lookOf(compared), compared && "text-ink!")}
                >
                  {isValue ? <ValueName name={name} /> : name}
                </th>
              ))}
              {weighted && (
                <th scope="col" className="num" title="Its share of episode pairs, which the total above adds up">
                  Counts as
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {checks.items.map((check, row) => (
              <tr key={row}>
                <th scope="row" className="max-w-0">
                  <PageLink
                    page="compare"
                    query={comparing(view, check, check.pair)}
                    title={check.name}
                    className="line-clamp-2 min-h-6 content-center wrap-anywhere hover:text-accent hover:underline"
                  >
                    {check.name}
                  </PageLink>
                  <p title={check.taskId} className="truncate text-xs text-muted">
                    Task <span className="font-mono">{check.taskId}</span>
                    {list !== "flaky" && view.rerun === null && Boolean(check.chance) && " · also flips on a rerun"}
                  </p>
                </th>
                {columns.map(({ name, compared }, column) => (
                  <td key={name} className={clsx("px-1! text-center!", lookOf(compared))}>
                    <Cell view={view} check={check} column={column} />
                  </td>
                ))}
                {weighted && <td className="num">{formatNumber(check.weight, 2)}</td>}
              </tr>
            ))}
          </tbody>
        </DataTable>
      )}
      <Pager page={checks.page} pageSize={checks.pageSize} total={checks.total} />
    </Section>
  );
}
