import { selectionRoute } from "@/app/request";
import { episodeView } from "@/lib/views/compare/episode";

/** One episode with its steps, notes, `output`, `checks` and `fields`. Long texts are marked `clipped`. */
export const GET = selectionRoute(({ experiment, selection, params }) =>
  episodeView(experiment, selection, params.key!),
);
