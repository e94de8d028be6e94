import { selectionRoute } from "@/app/request";
import { overviewView } from "@/lib/views/overview/page";

export const GET = selectionRoute(({ experiment, selection, query }) => overviewView(experiment, selection, query));
