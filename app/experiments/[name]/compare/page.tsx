import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { firstFollowed } from "@/app/first-followed";
import { isReadOnly } from "@/app/request";
import { ComparePage } from "@/components/compare/compare-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { compareView } from "@/lib/views/compare/page";

export const metadata: Metadata = { title: "Compare" };

export default analysisPage("Compare", async ({ experiment, selection, query }) => {
  const { task, left, right } = query;
  const shown = await firstFollowed([query, { task, left, right }, { task }, {}], (asked) =>
    compareView(experiment, selection, asked, { keepSecrets: !isReadOnly() }),
  );
  return (
    <PageFrame scope={scopeOf(shown.view)}>
      <ComparePage {...shown} />
    </PageFrame>
  );
});
