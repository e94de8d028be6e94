import { selectionRoute } from "@/app/request";
import { loadTransferView } from "@/lib/views/transfer/page";

/**
 * The page: `scope=all`, `tab` (`hurt`, `tasks`, `breakdown`, `skills`, `pairs`, `table`), `interface`, `by`,
 * `across`, `page`.
 */
export const GET = selectionRoute(({ experiment, selection, query }) => loadTransferView(experiment, selection, query));
