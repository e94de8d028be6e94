import { selectionRoute } from "@/app/request";
import { checksView } from "@/lib/views/checks/page";

export const GET = selectionRoute(({ experiment, selection, query }) => checksView(experiment, selection, query));
