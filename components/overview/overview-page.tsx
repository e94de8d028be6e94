import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Caveats, FindingList } from "@/components/study/findings";
import { TableDownload } from "@/components/study/table-download";
import { PageHeader, Section } from "@/components/ui/page";
import { isPartial } from "@/lib/analysis/results";
import { ABSENT } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { counted, formatList, formatNumber } from "@/lib/text/format";
import { inSentence } from "@/lib/text/metric";
import { movementWords, verdictKey } from "@/lib/text/verdict";
import type { OverviewView } from "@/lib/views/overview/page";
import { ColumnPicker } from "./column-picker";
import { MainTable } from "./main-table";
import { PassSection, PowerSection } from "./study-size";

const GAPS = "Gaps in the data";

function FindingsPanel({
  title,
  control,
  findings,
}: {
  title: string;
  control?: ReactNode;
  findings: Finding[];
}): ReactNode {
  if (findings.length === 0 && !control) return null;
  return (
    <section className="panel min-w-0 p-4">
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <h2 className="text-[0.9375rem] font-semibold">{title}</h2>
        {control}
      </div>
      {findings.length > 0 ? (
        <FindingList findings={findings} page="" />
      ) : (
        <p className="text-sm text-muted">This block has no scored task.</p>
      )}
    </section>
  );
}

/** The top of the page holds this many beside the block's findings. With more, the gaps go below the results. */
const BESIDE_FINDINGS = 4;

function gapsGoBelow({ across, gaps }: OverviewView): boolean {
  return across.length > 0 && across.length + gaps.length > BESIDE_FINDINGS;
}

function Findings({ view }: { view: OverviewView }): ReactElement {
  const { findings, across, gaps } = view;
  const control = null;
  const beside = gapsGoBelow(view) ? across : [...across, ...gaps];
  const twoSides = (findings.length > 0 || control) && beside.length > 0;
  return (
    <div className={clsx("mb-8 grid gap-4 empty:hidden", twoSides && "xl:grid-cols-[7fr_5fr]")}>
      <FindingsPanel title="Findings" control={control} findings={findings} />
      <FindingsPanel title={across.length > 0 ? "Across the study" : GAPS} findings={beside} />
    </div>
  );
}

function TableKey({ view }: { view: OverviewView }): ReactElement {
  const { rows, columns, metric } = view;
  const entries = [
    rows.some((row) => row.best) && `Bold: the column’s ${movementWords(metric).best} mean.`,
    view.comparisons.some(({ delta }) => delta.pHolm !== null) && verdictKey(metric),
    "Brackets: 95% interval.",
    rows.some((row) => row.unscored > 0) && "Parentheses: unscored episodes.",
    rows.some((row) => row.missingTasks > 0) && "* Lacks tasks that others in its column have.",
    columns.length > 0 &&
      `${formatList(columns.map(({ label }, at) => (at ? inSentence(label) : label)))}: the mean per episode.`,
    columns.some(({ name }) => rows.some((row) => isPartial(row.metrics[name]!, row.outcome))) &&
      "An n beside a mean: only that many tasks report it.",
  ];
  return <p className="mt-2 text-xs leading-relaxed text-muted">{entries.filter(Boolean).join(" ")}</p>;
}

export function OverviewPage({ view }: { view: OverviewView }): ReactElement {
  const { sizes, columns } = view;
  const gapsBelow = gapsGoBelow(view) ? view.gaps : [];
  const sizeNote = sizes.length > 0 && (
    <>
      At a library of {formatList(sizes.map((size) => formatNumber(size)))} skills. The Library size filter and{" "}
      <PageLink page="scaling" className="link">
        Scaling
      </PageLink>{" "}
      show the other sizes.
    </>
  );
  return (
    <>
      <PageHeader title="Overview">
        What {counted(view.episodes, "episode")} under {counted(view.conditions, "condition")}{" "}
        {view.episodes === 1 ? "shows" : "show"}. Every mean opens the tasks behind it.
      </PageHeader>
      <Caveats findings={view.skillWarnings} page="" />
      <Findings view={view} />
      <Caveats findings={gapsBelow.filter(({ tone }) => tone === "warn")} page="" />
      <Section
        title="Results"
        note={sizeNote}
        actions={
          <>
            <ColumnPicker shown={columns} choices={view.columnChoices} outcome={view.metric} />
            <TableDownload table="results" query={sizes.length > 0 ? { library_size: [...sizes, ABSENT] } : {}} />
          </>
        }
      >
        <MainTable {...view} />
        <TableKey view={view} />
      </Section>
      {/* Side by side only where both tables fit whole. */}
      <div className="flex-wrap gap-x-6 xl:flex xl:*:min-w-min! xl:*:flex-1">
        <PowerSection view={view} />
        <PassSection view={view} />
      </div>
      <FindingsPanel title={GAPS} findings={gapsBelow.filter(({ tone }) => tone !== "warn")} />
    </>
  );
}
