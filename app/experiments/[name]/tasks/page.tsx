import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { analysisPage } from "@/app/analysis-page";
import { firstFollowed } from "@/app/first-followed";
import { PageFrame } from "@/components/shell/page-frame";
import { scopeOf, WHOLE_SELECTION } from "@/components/shell/selection/scope";
import { TasksPage } from "@/components/tasks/tasks-page";
import { pageHref, selectionIn } from "@/lib/study/links";
import { tasksView } from "@/lib/views/tasks/page";

export const metadata: Metadata = { title: "Tasks" };

export default analysisPage("Tasks", async ({ experiment, selection, query }) => {
  if (query.view === "across") redirect(pageHref(experiment.name, "behaviours", selectionIn(query, "behaviours")));
  const unnamed = { ...query, interface: undefined, versus: undefined, of: undefined };
  const shown = await firstFollowed([query, unnamed], (asked) => tasksView(experiment, selection, asked));
  const spansBlocks = shown.view.content.view === "episodes" && !shown.view.inOneBlock;
  return (
    <PageFrame scope={spansBlocks ? WHOLE_SELECTION : scopeOf(shown.view)}>
      <TasksPage {...shown} />
    </PageFrame>
  );
});
