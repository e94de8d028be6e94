import { redirect } from "next/navigation";
import { analysisPage } from "@/app/analysis-page";
import { ScalingPage } from "@/components/scaling/scaling-page";
import { PageFrame } from "@/components/shell/page-frame";
import { pageHref } from "@/lib/study/links";
import type { SelectionOptions } from "@/lib/study/options";
import { scalingView } from "@/lib/views/scaling/page";

export const metadata = { title: "Scaling" };

export default analysisPage(metadata.title, ({ experiment, selection, query }) => {
  const view = scalingView(selection, query);
  // The selection's control and the links follow the address, so it has to say what the page shows.
  const changed = (Object.keys(view.options) as (keyof SelectionOptions)[]).filter(
    (name) => String(view.options[name]) !== String(selection.options[name]),
  );
  if (changed.length > 0) {
    const changes = Object.fromEntries(changed.map((name) => [name, view.options[name]]));
    redirect(pageHref(experiment.name, "scaling", { ...query, ...changes, x: view.x?.name }));
  }
  return (
    <PageFrame scope={{ block: view.sweeps[0], blocks: view.sweeps, spans: view.spans, axis: view.x?.name }}>
      <ScalingPage view={view} />
    </PageFrame>
  );
});
