import { selectionRoute } from "@/app/request";
import { checksView } from "@/lib/views/checks/page";

/**
 * The page: `interface`, `list` (`broke`, `fixed`, `fell`, `rose`, `flaky`, `all-fail`, `all-pass`, `paired`,
 * `one-sided`, `all`), `rerun` (from 1), `page`.
 */
export const GET = selectionRoute(({ experiment, selection, query }) => checksView(experiment, selection, query));
