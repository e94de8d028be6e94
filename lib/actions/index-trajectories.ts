import { readTrajectories } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { unindexedEpisodes, writeIndex, type IndexEntry } from "@/lib/db/trajectory-index";
import { outlineOf } from "@/lib/trajectory/outline";
import { readableSteps } from "@/lib/trajectory/readable";
import { indexTerms } from "@/lib/trajectory/terms";

const READ_AT_ONCE = 25;
// Each write holds the database's lock, so it stays short enough for a note or an import not to notice.
const EPISODES_PER_WRITE = 500;
const TERMS_PER_WRITE = 200_000;

export interface IndexProgress {
  done: number;
  total: number;
}

/**
 * Adds each trajectory that lacks them to the search index and the outlines. It can be stopped at any moment and run
 * again, and by several processes at once. Returns how many it found waiting.
 */
export async function indexTrajectories(
  experiment: Experiment,
  report?: (progress: IndexProgress) => void,
): Promise<number> {
  const ids = await unindexedEpisodes(experiment);
  let entries: IndexEntry[] = [];
  let terms = 0;
  for (let done = 0; done < ids.length;) {
    const some = ids.slice(done, done + READ_AT_ONCE);
    for (const [episodeId, logged] of await readTrajectories(experiment, some)) {
      const steps = await readableSteps(logged);
      const entry = { episodeId, terms: indexTerms(steps), ...outlineOf(steps) };
      entries.push(entry);
      terms += entry.terms.length;
    }
    done += some.length;
    if (done < ids.length && entries.length < EPISODES_PER_WRITE && terms < TERMS_PER_WRITE) continue;
    await writeIndex(experiment, entries, done === ids.length);
    [entries, terms] = [[], 0];
    report?.({ done, total: ids.length });
  }
  return ids.length;
}
