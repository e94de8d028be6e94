import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { firstFollowed } from "@/app/first-followed";
import { isReadOnly } from "@/app/request";
import { ComparePage } from "@/components/compare/compare-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOfSides } from "@/components/shell/selection/scope";
import { compareView } from "@/lib/views/compare/page";

export const metadata: Metadata = { title: "Compare" };

export default analysisPage("Compare", async ({ experiment, selection, query }) => {
  const { task, left, right } = query;
  const shown = await firstFollowed([query, { task, left, right }, { task }, {}], (asked) =>
    compareView(experiment, selection, asked, { keepSecrets: !isReadOnly() }),
  );
  return (
    <PageFrame
      scope={scopeOfSides(
        shown.view,
        shown.view.sides.map((side) => (side.elsewhere ? side.condition : shown.view.block)),
      )}
    >
      <ComparePage {...shown} />
    </PageFrame>
  );
});
