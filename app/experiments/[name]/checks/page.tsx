import { analysisPage } from "@/app/analysis-page";
import { ChecksPage } from "@/components/checks/checks-page";
import { checksView } from "@/lib/views/checks/page";

export const metadata = { title: "Checks" };

export default analysisPage(metadata.title, async ({ experiment, selection, query }) => (
  <ChecksPage view={await checksView(experiment, selection, query)} />
));
