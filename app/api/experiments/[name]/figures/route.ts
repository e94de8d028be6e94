import { selectionRoute } from "@/app/request";
import { figuresView } from "@/lib/views/figures/page";
import { warmPrinter } from "@/worker/warm-printer";

/** The page, for `figure` or `table` and its options. `all_sizes=1` keeps every library size. */
export const GET = selectionRoute(({ experiment, selection, query }) => {
  // The Export dialog asks for this as it opens, and a download is likely to follow.
  warmPrinter();
  return figuresView(experiment, selection, query);
});
