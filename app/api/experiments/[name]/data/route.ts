import { selectionRoute } from "@/app/request";
import { dataView } from "@/lib/views/data/page";

/** The page. `page` and `import` select problems. */
export const GET = selectionRoute(({ experiment, options, query }) => dataView(experiment, options, query));
