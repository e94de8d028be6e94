import { analysisPage } from "@/app/analysis-page";
import { PageFrame } from "@/components/shell/page-frame";
import { TransferPage } from "@/components/transfer/transfer-page";
import { loadTransferView } from "@/lib/views/transfer/page";

export const metadata = { title: "Transfer" };

export default analysisPage(metadata.title, async ({ experiment, selection, query }) => {
  const view = await loadTransferView(experiment, selection, query);
  return (
    <PageFrame scope={{ block: view.block?.factors, blocks: view.blocks }}>
      <TransferPage view={view} />
    </PageFrame>
  );
});
