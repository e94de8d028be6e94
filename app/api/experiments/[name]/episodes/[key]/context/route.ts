import { experimentRoute } from "@/app/request";
import { contextView } from "@/lib/views/compare/context";

/** One `part` of the injected text or, with `against=KEY`, of the diff from that episode's. */
export const GET = experimentRoute(({ experiment, params, query }) => contextView(experiment, params.key!, query));
