import { analysisPage } from "@/app/analysis-page";
import { CostPage } from "@/components/cost/cost-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { costView } from "@/lib/views/cost/page";

export const metadata = { title: "Cost" };

export default analysisPage(metadata.title, async ({ selection, query }) => {
  const view = await costView(selection, query);
  return (
    <PageFrame
      scope={{
        ...scopeOf(view),
        spans: view.spans,
        widens: view.sizes.length > 0 ? { factor: "library_size", option: "all_sizes" } : undefined,
      }}
    >
      <CostPage view={view} />
    </PageFrame>
  );
});
