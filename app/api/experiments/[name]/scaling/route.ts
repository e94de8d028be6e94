import { selectionRoute } from "@/app/request";
import { scalingView } from "@/lib/views/scaling/page";

/** The page: `x`, `cost`. */
export const GET = selectionRoute(({ selection, query }) => scalingView(selection, query));
