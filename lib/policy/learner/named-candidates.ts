import { bm25, retrievalText, topK } from "@/lib/skills/candidates";
import { CANDIDATES_NAMED } from "./example";

/**
 * Chooses which of a task's candidates a policy is told about. A retrieved list is already in order of relevance. A
 * whole library is not, so it is ranked against the task as the `bm25` source would rank it.
 */
export function candidateNamer(
  ids: readonly string[],
  isLibrary: boolean,
  summaryOf: (id: string) => string,
): (task: string) => string[] {
  if (!isLibrary || ids.length <= CANDIDATES_NAMED) return () => ids.slice(0, CANDIDATES_NAMED);
  const score = bm25(ids.map((id) => retrievalText({ id, hint: summaryOf(id) })));
  return (task) => topK(score(task), CANDIDATES_NAMED).map((at) => ids[at]!);
}
