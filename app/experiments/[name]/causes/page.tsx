import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { firstFollowed } from "@/app/first-followed";
import { CausesPage } from "@/components/causes/causes-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { causesView } from "@/lib/views/causes/page";

export const metadata: Metadata = { title: "Causes" };

export default analysisPage("Causes", async ({ experiment, selection, query }) => {
  const unnamed = { ...query, of: undefined, labelled_by: undefined };
  const shown = await firstFollowed([query, unnamed], (asked) => causesView(experiment, selection, asked));
  return (
    <PageFrame scope={shown.view.content.tab === "notes" ? null : scopeOf(shown.view)}>
      <CausesPage {...shown} />
    </PageFrame>
  );
});
