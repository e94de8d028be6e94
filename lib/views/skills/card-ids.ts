import { readCards, type CardListing } from "@/lib/db/cards";
import type { Experiment } from "@/lib/db/experiments";
import { byId, byOtherName } from "@/lib/skills/card";
import type { Study } from "@/lib/study/study";
import { cached } from "../experiment/cache";

/** For each skill that the logs know by another name than its card's id, that id. A shared name has none. */
export function cardIdsByName(
  experiment: Experiment,
  { skillSets }: Study,
  listings: readonly CardListing[],
): Promise<Map<string, string>> {
  return cached(experiment, ["card-ids"], async () => {
    const unknown = new Set<string>();
    for (const set of skillSets) for (const name of set) unknown.add(name);
    for (const { id } of listings) unknown.delete(id);
    if (unknown.size === 0) return new Map<string, string>();
    const named = byOtherName(byId(await readCards(experiment)));
    return new Map(
      [...unknown].flatMap((name) => {
        const cards = named.get(name.normalize());
        return cards?.length === 1 ? [[name, cards[0]!.id] as const] : [];
      }),
    );
  });
}
