import { databaseLocation, route } from "@/app/request";
import { experimentListView } from "@/lib/views/experiment/list";

/** Lists the experiments. */
export const GET = route(() => experimentListView(databaseLocation()));
