import { analysisPage } from "@/app/analysis-page";
import { ChecksPage } from "@/components/checks/checks-page";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf } from "@/components/shell/selection/scope";
import { checksView } from "@/lib/views/checks/page";

export const metadata = { title: "Checks" };

export default analysisPage(metadata.title, async ({ experiment, selection, query }) => {
  const view = await checksView(experiment, selection, query);
  return (
    <PageFrame scope={{ ...scopeOf(view), onReward: true }}>
      <ChecksPage view={view} />
    </PageFrame>
  );
});
