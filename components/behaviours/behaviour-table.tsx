import { clsx } from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { TasksLink } from "@/components/study/tasks-link";
import { ValueHeadings } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { Badge } from "@/components/ui/tone";
import type { BehaviourRow, Judgement, Question } from "@/lib/analysis/behaviours/changes";
import { BEHAVIOUR_PREFIX, behaviourLabel, behaviourWords, isOwn } from "@/lib/study/behaviour";
import type { Factors } from "@/lib/study/condition";
import { blockLink, type Query } from "@/lib/study/links";
import { formatNumber, formatP, formatShare, shortList } from "@/lib/text/format";
import { RateTrack, type TrackPoint } from "./rate-track";

interface Props {
  block: Factors;
  baseline: string;
  compared: string;
  question: Question;
  rows: readonly BehaviourRow[];
}

interface Side extends TrackPoint {
  count: number;
  of: number;
  /** What lists the episodes behind the count. */
  query: Query;
}

function sidesOf(row: BehaviourRow, baseline: string, question: Question): [Side, Side] {
  const { compared, contrast } = row;
  const side = (name: string, other: string, { rate, count, episodes }: BehaviourRow["own"], inPairs: number): Side =>
    question === "change"
      ? { name, share: rate, count, of: episodes, query: { interface: name, versus: other } }
      : {
          ...{ name, share: inPairs / contrast.hurt.pairs, count: inPairs, of: contrast.hurt.pairs },
          query: { pattern: "hurt", within: "pair", interface: compared, of: name },
        };
  return [
    side(baseline, compared, row.baseline, contrast.hurt.twins),
    side(compared, baseline, row.own, contrast.hurt.runs),
  ];
}

function Verdict({ verdict }: Judgement): ReactElement {
  if (verdict === "unclear") return <span className="text-muted">Unclear</span>;
  const Arrow = verdict === "more" ? ArrowUp : ArrowDown;
  return (
    <span className="flex items-center gap-1 font-medium">
      <Arrow aria-hidden className="size-3.5" />
      {verdict === "more" ? "More" : "Less"}
    </span>
  );
}

const NARROW_HIDDEN = "max-md:hidden";

function Row({
  row,
  block,
  baseline,
  question,
}: Omit<Props, "rows" | "compared"> & { row: BehaviourRow }): ReactElement {
  const { name, same, contrast } = row;
  const sides = sidesOf(row, baseline, question);
  const count = ({ count: hits, query }: Side): ReactNode =>
    hits === 0 ? (
      0
    ) : (
      <TasksLink block={block} query={{ ...query, view: "episodes", behaviour: name }}>
        {formatNumber(hits)}
      </TasksLink>
    );
  const pair = ({ twins, runs, pairs }: typeof contrast.hurt): ReactElement => (
    <td className={clsx("num text-muted", "max-xl:hidden")}>
      {formatNumber(twins)} → {formatNumber(runs)} of {formatNumber(pairs)}
    </td>
  );
  return (
    <tr>
      <th scope="row" className="min-w-32 wrap-anywhere">
        <PageLink
          {...blockLink("transfer", block, { metric: BEHAVIOUR_PREFIX + name })}
          title="Use it as the metric"
          className="hover:text-accent hover:underline"
        >
          {behaviourLabel(name)}
        </PageLink>{" "}
        {isOwn(name) && <Badge>Yours</Badge>}
        {same.length > 0 && (
          <span className="line-clamp-1 text-xs text-muted">Always with: {shortList(same.map(behaviourWords))}</span>
        )}
        <span className="block text-xs sm:hidden">
          <Verdict {...row[question]} />
        </span>
      </th>
      <td className={clsx("w-1/4 min-w-32", NARROW_HIDDEN)}>
        <RateTrack from={sides[0]} to={sides[1]} strong={row[question].verdict !== "unclear"} />
      </td>
      {sides.map((side) => (
        <td key={side.name} className="num" title={formatShare(side.share)}>
          {count(side)} <span className="text-muted max-sm:block max-sm:text-xs">of {formatNumber(side.of)}</span>
        </td>
      ))}
      {question === "harm" && (
        <>
          {pair(contrast.spared)}
          {pair(contrast.whole)}
        </>
      )}
      <td className="whitespace-nowrap max-sm:hidden">
        <Verdict {...row[question]} />
      </td>
      <td className={clsx("num text-muted", NARROW_HIDDEN)}>{formatP(row[question].pAdjusted)}</td>
    </tr>
  );
}

export function BehaviourTable({ rows, compared, ...shared }: Props): ReactElement {
  return (
    <DataTable label="Behaviours, strongest evidence first" className="max-sm:[&_td]:px-1.5!">
      <thead>
        <tr>
          <th scope="col">The agent</th>
          <th scope="col" className={NARROW_HIDDEN}>
            <span className="sr-only">Share, from </span>
            <span className="flex justify-between">
              <span>0%</span> <span>100%</span>
            </span>
          </th>
          <ValueHeadings names={[shared.baseline, compared]} />
          {shared.question === "harm" &&
            ["Tasks not hurt", "To the last step"].map((heading) => (
              <th key={heading} scope="col" className="num max-xl:hidden">
                {heading}
              </th>
            ))}
          <th scope="col" className="max-sm:hidden">
            Verdict
          </th>
          <th scope="col" className={clsx("num", NARROW_HIDDEN)}>
            Adjusted p
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.name} row={row} {...shared} />
        ))}
      </tbody>
    </DataTable>
  );
}
