import { selectionRoute } from "@/app/request";
import { tasksView } from "@/lib/views/tasks/page";

/**
 * The page, for the compared value `interface`: `pattern` (`hurt`, `helped`, `paired`, `passes`, `fails`, `flaky`,
 * `unscored`, `all-fail`), `versus` (another value), `category` with `by`, `skill`, `q`, `tag`, `marker` (`loop`,
 * `rejected`, `skill-load`, `step-limit`, `error`), `behaviour` with `within=pair`, `parts` (`first`, `later`,
 * `never`), `of` (one value's episodes), `sort` (`disagreement`, `hardest`, `id`), `view` (`grid`, `episodes`),
 * `page`.
 */
export const GET = selectionRoute(({ experiment, selection, query }) => tasksView(experiment, selection, query));
