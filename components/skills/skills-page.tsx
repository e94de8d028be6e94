import type { ReactElement } from "react";
import { Sentence } from "@/components/study/sentence";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { counted, formatNumber } from "@/lib/text/format";
import type { SkillsView } from "@/lib/views/skills/page";
import { CostSection } from "./cost-section";
import { LibrarySection } from "./library-section";
import { OutcomesSection } from "./outcomes-section";
import { UseSection } from "./use-section";
import { ViewsSection } from "./views-section";

function NoCards({ experiment }: { experiment: string }): ReactElement {
  return (
    <EmptyState title="This experiment has no skill cards">
      <p>
        Make them from a folder of skills with <Code>skillalign cards DIR -o cards.jsonl</Code>.
      </p>
      <p>
        Then run <Code>skillalign import cards.jsonl --experiment {experiment}</Code>, or add the file on the Data page.
      </p>
    </EmptyState>
  );
}

export function SkillsPage({ view, experiment }: { view: SkillsView; experiment: string }): ReactElement {
  const { block, skill, unknown, costs, use } = view;
  const whole = (name: string): string => formatNumber(costs.find((cost) => cost.interface === name)!.all);
  return (
    <>
      <PageHeader title="Skills">
        {use ? <Sentence>{use.sentence}</Sentence> : "Each skill as the agent sees it under each interface."}{" "}
        {view.cards > 0 &&
          `Showing the whole library of ${counted(view.cards, "skill")} takes ${whole("full")} tokens in full, ${whole("compressed")} compressed and ${whole("hint")} as hints.`}
      </PageHeader>
      {use && <UseSection use={use} block={block!} />}
      {view.cards === 0 ? (
        <NoCards experiment={experiment} />
      ) : (
        <div className="grid gap-x-6 xl:grid-cols-[minmax(0,1fr)_26rem]">
          <LibrarySection view={view} />
          <CostSection view={view} />
        </div>
      )}
      {unknown !== null && (
        <Notice tone="warn">There is no card for “{unknown}”. Choose a skill from the library.</Notice>
      )}
      {skill && <ViewsSection skill={skill} />}
      {skill && <OutcomesSection skill={skill} block={block} />}
    </>
  );
}
