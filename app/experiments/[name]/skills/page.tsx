import { experimentPage } from "@/app/experiment-page";
import { withSelection } from "@/app/request";
import { scopeOf } from "@/components/shell/selection/scope";
import { SkillsPage } from "@/components/skills/skills-page";
import { AboutInterfaces } from "@/components/study/about-interfaces";
import { skillsView } from "@/lib/views/skills/page";

export const metadata = { title: "Skills" };

export default experimentPage(async (request) => {
  const { experiment, selection, query } = await withSelection(request);
  const view = await skillsView(experiment, selection, query);
  return (
    <AboutInterfaces compare={selection.compare.name} scope={scopeOf(view)}>
      <SkillsPage view={view} experiment={experiment.name} />
    </AboutInterfaces>
  );
});
