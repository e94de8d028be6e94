import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Warnings } from "@/components/study/answer";
import { Sentence } from "@/components/study/sentence";
import { ValueSelect } from "@/components/study/value-select";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { labelOf, nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { counted, formatList, formatNumber, quoted } from "@/lib/text/format";
import type { ChecksView } from "@/lib/views/checks/page";
import { ChangesChart, MOST_COMPARISONS } from "./changes-chart";
import { CheckList } from "./check-list";
import { opening } from "./opening";

function NoChecks({ view }: { view: ChecksView }): ReactElement {
  return (
    <EmptyState title="No scored episode here has checks">
      <p>
        A check is one assertion or test of an episode. With them, this page shows which ones a change fixed and broke.
        Those of Harbor, promptfoo and skill-creator workspaces are read as they are. In a log of your own, give each
        episode a list such as <Code>{'"checks": [{"name": "cites a source", "passed": true}]'}</Code>.
      </p>
      <p>
        {view.blocks.length > 1 && "Another choice at the top may have some. "}
        <PageLink page="transfer" className="link">
          Transfer
        </PageLink>{" "}
        counts the whole tasks that were helped and hurt.
      </p>
    </EmptyState>
  );
}

/** What the chart's measure of chance rests on. */
function chanceNote({ comparisons, focus, rerunAcross, repeated }: ChecksView): string {
  const { chance, paired } = comparisons.find(({ compared }) => compared === focus)!;
  const source = !chance
    ? "One run cannot tell a broken check from an unlucky one. Run the baseline again to learn how many flip by chance."
    : rerunAcross.length > 0
      ? `By chance is the average over every two runs of ${quoted(NONE)}, assuming that the ${formatList(rerunAcross.map(nounOf))} changes only the skill. Runs with a skill may flip less, or more.`
      : "By chance is the average over every two episodes of the baseline. A count near it is no evidence of a change.";
  return [
    source,
    chance &&
      chance.rerun < paired &&
      `It is scaled up from the ${formatNumber(chance.rerun)} of ${counted(paired, "check")} that were rerun.`,
    repeated &&
      "With repeats, Broke and Fixed count a check by its share of episode pairs; Fell and Rose count whole checks.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function ChecksPage({ view }: { view: ChecksView }): ReactElement {
  const { comparisons, focus, compare } = view;
  const isEmpty = view.counts.all === 0;
  const actions = comparisons.length > MOST_COMPARISONS && (
    <ValueSelect
      label={labelOf(compare)}
      factor={compare}
      value={focus}
      values={comparisons.map(({ compared }) => compared)}
    />
  );
  return (
    <>
      <PageHeader title="Checks" actions={actions}>
        {isEmpty ? `The checks that each ${nounOf(compare)} fixes and breaks.` : <Sentence>{opening(view)}</Sentence>}
      </PageHeader>
      {isEmpty ? (
        <NoChecks view={view} />
      ) : (
        <>
          <Warnings findings={view.caveats} page="checks" />
          {focus === null ? (
            <Notice className="mb-6">
              {view.values.length > 1
                ? "To see what was fixed and broken, choose a baseline in the bar above."
                : `To see what was fixed and broken, run the same tasks under another ${nounOf(compare)}.`}
            </Notice>
          ) : (
            <>
              <ChangesChart view={view} />
              <p className="mt-2 mb-7 max-w-4xl text-xs leading-relaxed text-muted">{chanceNote(view)}</p>
            </>
          )}
          <CheckList view={view} />
        </>
      )}
    </>
  );
}
