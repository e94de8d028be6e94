import { selectionRoute } from "@/app/request";
import { compareView } from "@/lib/views/compare/page";

/**
 * The page: `task`, `left`, `right`, `also` (repeatable), and `diff`'s options for each side, such as `left_repeat`.
 * In an address, `step=7&q=WORDS` opens that step with the words marked, as on an episode's page.
 */
export const GET = selectionRoute(({ experiment, selection, query }) => compareView(experiment, selection, query));
