// The set-up that was last open, which the browser keeps for each experiment.
import { KEPT_BLOCK, queryOf, queryString, selectionIn, type Query } from "@/lib/study/links";

const keyOf = (experiment: string): string => `skillalign:figures:${experiment}`;

/** The experiments whose Figures page has been open since the app was loaded. */
const visited = new Set<string>();

/** Whether an address says more than the selection, which follows the user from page to page. */
export function hasSetup(query: Query): boolean {
  return Object.keys(query).some((name) => name !== KEPT_BLOCK && !(name in selectionIn({}, "")));
}

/** An address with no set-up forgets it. */
export function keepDraft(experiment: string, query: Query): void {
  visited.add(experiment);
  try {
    if (hasSetup(query)) localStorage.setItem(keyOf(experiment), queryString(query));
    else localStorage.removeItem(keyOf(experiment));
  } catch {
    // A browser that keeps no data for sites still has the address, and Back.
  }
}

/** The draft, under the selection that the user has now. On a fresh visit with none, it brings its own. */
export function resumedDraft(experiment: string, query: Query): Query | null {
  try {
    const kept = localStorage.getItem(keyOf(experiment));
    if (kept === null) return null;
    const draft = queryOf(new URLSearchParams(kept));
    const hasChosen = visited.has(experiment) || Object.keys(query).length > 0;
    return hasChosen ? { ...draft, ...selectionIn(query, "figures"), block: query.block ?? draft.block } : draft;
  } catch {
    return null;
  }
}
