import { experimentRoute } from "@/app/request";
import { stepView } from "@/lib/views/compare/episode";

/** One step, whole. */
export const GET = experimentRoute(({ experiment, params }) => stepView(experiment, params.key!, Number(params.step)));
