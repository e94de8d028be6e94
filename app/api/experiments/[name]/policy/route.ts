import { selectionRoute } from "@/app/request";
import { policyView } from "@/lib/views/policy/page";

/** The page: `policy`, `label`, `chosen`, `page`. */
export const GET = selectionRoute(({ experiment, selection, query }) => policyView(experiment, selection, query));
