import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { PlainTable } from "@/components/study/plain-table";
import { ValueHeadings } from "@/components/study/value-name";
import { CutId } from "@/components/ui/cut-id";
import { DataTable } from "@/components/ui/data-table";
import { Code, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import type { Factors } from "@/lib/study/condition";
import { blockLink, type Query } from "@/lib/study/links";
import { counted, quoted } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import type { SkillOutcomes } from "@/lib/views/skills/outcomes";
import type { ShownSkill } from "@/lib/views/skills/page";

const TITLE = "Tasks where it was a candidate";

function Tasks({ block, outcomes }: { block: Factors; outcomes: SkillOutcomes }): ReactElement {
  const { tasks, interfaces, baseline, metric } = outcomes;
  const compare = (task: string, name: string): Query =>
    name === baseline ? { task, left: name } : { task, left: baseline, right: name };
  return (
    <DataTable label="Reward by task">
      <thead>
        <tr>
          <th scope="col" className="w-full">
            Task, with its reward{metric.percent && " (%)"}
          </th>
          <ValueHeadings names={interfaces} />
        </tr>
      </thead>
      <tbody>
        {tasks.map(({ id, text, rewards }) => (
          <tr key={id}>
            <th scope="row" className="max-w-0 min-w-44">
              <span className="flex items-baseline gap-3">
                <PageLink {...blockLink("compare", block, { task: id })} className="quiet-link max-w-full shrink-0">
                  <CutId title={text}>{id}</CutId>
                </PageLink>
                <span title={text ?? undefined} className="truncate text-muted">
                  {text}
                </span>
              </span>
            </th>
            {rewards.map((reward, at) => (
              <td key={interfaces[at]} className="num">
                {reward === null ? (
                  formatValue(reward, metric)
                ) : (
                  <PageLink {...blockLink("compare", block, compare(id, interfaces[at]!))} className="quiet-link">
                    {formatValue(reward, metric)}
                  </PageLink>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}

export function OutcomesSection({
  skill: { id, outcomes },
  block,
}: {
  skill: ShownSkill;
  block: Factors | null;
}): ReactElement {
  if (!block || !outcomes?.total) {
    return (
      <Section title={TITLE}>
        <Notice>
          {!block && "No episodes with skills match the filters. Import some logs, or widen the filters."}
          {block && outcomes && "It was not a candidate for any task of this block."}
          {block && !outcomes && (
            <>
              This block’s episodes list no candidate skills. Choose another block, add the field <Code>skills</Code>,
              or name one with <Code>--map skills=FIELD</Code>.
            </>
          )}
        </Notice>
      </Section>
    );
  }
  return (
    <Section
      title={TITLE}
      note={
        outcomes.effects &&
        `Changes are against ${quoted(outcomes.baseline!)}. They are an association, not the skill’s effect: candidates are picked for their task and arrive together. Each p is adjusted among all skills and interfaces.`
      }
    >
      {outcomes.effects && (
        <div className="mb-3">
          <PlainTable label="Change by interface" table={outcomes.effects} />
        </div>
      )}
      <Tasks block={block} outcomes={outcomes} />
      {outcomes.total > outcomes.tasks.length && (
        <p className="mt-2 text-sm text-muted">
          The {outcomes.tasks.length} on which interfaces differ most.{" "}
          <PageLink {...blockLink("tasks", block, { skill: id })} className="link">
            See all {counted(outcomes.total, "task")}
          </PageLink>
        </p>
      )}
    </Section>
  );
}
