import type { ReactElement } from "react";
import { Warnings } from "@/components/study/answer";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { Section } from "@/components/ui/page";
import { Pager } from "@/components/ui/query-controls";
import { factorsKey, type Factors } from "@/lib/study/condition";
import type { SkillUseView } from "@/lib/views/skills/use";

export function UseSection({ use, block }: { use: SkillUseView; block: Factors }): ReactElement {
  return (
    <>
      <Warnings
        findings={use.warnings.map((each) => ({
          ...each,
          evidence: each.evidence.filter(({ page }) => page !== "skills"),
        }))}
        page="skills"
      />
      <Section
        title="Skills in use"
        note="Counts are of episodes with a trajectory that no outage cut short. Each change is against the baseline, on the tasks where the skill was loaded. The agent chose those, so it is an association."
        actions={<TableDownload table="loads" query={{ block: factorsKey(block) }} />}
      >
        <PlainTable label="Skills in use" table={use.table} />
        <Pager name="loads_page" page={use.page} pageSize={use.pageSize} total={use.total} />
      </Section>
    </>
  );
}
