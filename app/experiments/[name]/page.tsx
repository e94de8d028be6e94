import { analysisPage } from "@/app/analysis-page";
import { OverviewPage } from "@/components/overview/overview-page";
import { overviewView } from "@/lib/views/overview/page";

export const metadata = { title: "Overview" };

export default analysisPage(metadata.title, async ({ experiment, selection, query }) => (
  <OverviewPage view={await overviewView(experiment, selection, query)} />
));
