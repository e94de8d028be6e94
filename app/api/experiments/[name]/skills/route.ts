import { selectionRoute } from "@/app/request";
import { skillsView } from "@/lib/views/skills/page";

/** The page: `q`, `skill`, `k`, `page`. */
export const GET = selectionRoute(({ experiment, selection, query }) => skillsView(experiment, selection, query));
