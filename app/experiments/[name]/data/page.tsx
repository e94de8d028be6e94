import type { Metadata } from "next";
import { experimentPage } from "@/app/experiment-page";
import { DataPage } from "@/components/data/data-page";
import { PageFrame } from "@/components/shell/page-frame";
import { WHOLE_SELECTION } from "@/components/shell/selection/scope";
import { dataView } from "@/lib/views/data/page";

export const metadata: Metadata = { title: "Data" };

export default experimentPage(async ({ experiment, options, query }) => (
  <PageFrame scope={WHOLE_SELECTION}>
    <DataPage name={experiment.name} view={await dataView(experiment, options, query)} />
  </PageFrame>
));
