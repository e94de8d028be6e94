import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { firstFollowed } from "@/app/first-followed";
import { CausesPage } from "@/components/causes/causes-page";
import { causesView } from "@/lib/views/causes/page";

export const metadata: Metadata = { title: "Causes" };

export default analysisPage("Causes", async ({ experiment, selection, query }) => {
  const unnamed = { ...query, of: undefined, labelled_by: undefined };
  return <CausesPage {...await firstFollowed([query, unnamed], (asked) => causesView(experiment, selection, asked))} />;
});
