import { analysisPage } from "@/app/analysis-page";
import { isReadOnly } from "@/app/request";
import { BehavioursPage } from "@/components/behaviours/behaviours-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { behavioursView } from "@/lib/views/behaviours/page";

export const metadata = { title: "Behaviours" };

// A read-only server may never finish the index, so there is nothing to wait for.
export default analysisPage(metadata.title, async ({ experiment, selection, query }) => {
  const view = await behavioursView(experiment, selection, query, isReadOnly());
  return (
    <PageFrame scope={scopeOf(view)}>
      <BehavioursPage view={view} />
    </PageFrame>
  );
});
