import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import { perProcess } from "@/lib/system/per-process";
import { diffContexts, splitParts, type Passage } from "@/lib/trajectory/context-diff";
import { remember } from "../experiment/cache";
import { findEpisode } from "./episode";
import { readableContext } from "./episode-cards";

export interface ContextView {
  /** From 1. */
  part: number;
  parts: number;
  passages: Passage[];
}

const querySchema = z.object({ against: z.string().optional(), part: pageNumber });

// A context may run to megabytes, so few are kept.
const recent = perProcess("contexts", () => new LRUCache<string, Promise<unknown>>({ max: 6 }));

/** One part of the text that an episode was given or, `against` another episode's key, of the diff from that one's. */
export async function contextView(experiment: Experiment, key: string, query: RawOptions): Promise<ContextView> {
  const { against, part } = parseOptions(querySchema, query);
  const idOf = async (of: string): Promise<number | null> => (await findEpisode(experiment, of)).row.contextId;
  const [own, other] = [await idOf(key), against === undefined ? undefined : await idOf(against)];
  const read = async (id: number | null): Promise<string> => (await readableContext(experiment, id)) ?? "";
  const name = [experiment.db.location, experiment.id, experiment.studyVersion, own, other].map(String).join(" ");
  const parts = await remember(recent, name, async () => {
    const text = await read(own);
    return splitParts(other === undefined ? [{ kind: "same", text }] : diffContexts(await read(other), text));
  });
  if (part > parts.length) throw new UserError(`part: there are only ${parts.length}; found ${part}`, 404);
  return { part, parts: parts.length, passages: parts[part - 1]! };
}
