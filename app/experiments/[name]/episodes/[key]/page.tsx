import type { Metadata } from "next";
import { experimentPage } from "@/app/experiment-page";
import { isReadOnly, withSelection } from "@/app/request";
import { EpisodePage } from "@/components/compare/episode-page";
import { PageFrame } from "@/components/shell/page-frame";
import { episodeView } from "@/lib/views/compare/episode";

export const metadata: Metadata = { title: "Episode" };

export default experimentPage(async (request) => {
  const { experiment, selection, params, query } = await withSelection(request);
  return (
    <PageFrame scope={null}>
      <EpisodePage
        view={await episodeView(experiment, selection, params.key!, { keepSecrets: !isReadOnly() }, query)}
      />
    </PageFrame>
  );
});
