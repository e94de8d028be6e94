import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { PolicyPage } from "@/components/policy/policy-page";
import { AboutInterfaces } from "@/components/study/about-interfaces";
import { policyView } from "@/lib/views/policy/page";

export const metadata: Metadata = { title: "Policy" };

export default analysisPage("Policy", async ({ experiment, selection, query }) => {
  const view = await policyView(experiment, selection, query);
  return (
    <AboutInterfaces compare={selection.compare.name} scope={{ block: view.block?.factors, blocks: view.blocks }}>
      <PolicyPage rendered={view} />
    </AboutInterfaces>
  );
});
