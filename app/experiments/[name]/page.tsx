import { analysisPage } from "@/app/analysis-page";
import { OverviewPage } from "@/components/overview/overview-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { overviewView } from "@/lib/views/overview/page";

export const metadata = { title: "Overview" };

export default analysisPage(metadata.title, async ({ experiment, selection, query }) => {
  const view = await overviewView(experiment, selection, query);
  return (
    <PageFrame
      scope={{
        ...scopeOf(view),
        ...(view.sizes.length > 0 && { narrows: { library_size: view.sizes.map(String) } }),
      }}
    >
      <OverviewPage view={view} />
    </PageFrame>
  );
});
