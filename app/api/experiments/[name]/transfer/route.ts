import { selectionRoute } from "@/app/request";
import { transferView } from "@/lib/views/transfer/page";

/**
 * The page: `scope=all`, `tab` (`hurt`, `tasks`, `breakdown`, `skills`, `pairs`, `table`), `interface`, `by`,
 * `across`, `page`.
 */
export const GET = selectionRoute(({ selection, query }) => transferView(selection, query));
