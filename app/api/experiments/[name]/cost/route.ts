import { selectionRoute } from "@/app/request";
import { costView } from "@/lib/views/cost/page";

/** The page: `cost`, `all_sizes=1`, `bootstrap=1`. */
export const GET = selectionRoute(({ selection, query }) => costView(selection, query));
