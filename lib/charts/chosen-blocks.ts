import type { Block } from "@/lib/analysis/blocks";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chosenInOrder, type OutputRequest } from "@/lib/tables/paper/request";

/** A request's blocks with only the members that it shows, both in its order. For means: tests need the whole block. */
export function chosenBlocks(request: OutputRequest): Block[] {
  return chosenInOrder(request, readableBlocks(request.selection), ({ factors }) => factors)
    .map((block) => ({
      ...block,
      members: chosenInOrder(request, block.members, ({ compared }) => ({
        ...block.factors,
        [request.selection.compare.name]: compared,
      })),
    }))
    .filter(({ members }) => members.length > 0);
}
