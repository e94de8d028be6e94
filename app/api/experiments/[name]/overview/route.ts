import { selectionRoute } from "@/app/request";
import { overviewView } from "@/lib/views/overview/page";

/** The page: `scope=all`, `tab` (`results`, `findings`, `power`, `pass`), `columns`, `cost`, `effect`, `k`. */
export const GET = selectionRoute(({ experiment, selection, query }) => overviewView(experiment, selection, query));
