import { cohensKappa } from "@/lib/stats/kappa";
import { compareNames } from "@/lib/study/interfaces";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import { labelIn, reviewsIn, reviewsOf, tagsOf } from "./labels";

export interface CauseAgreement {
  cause: string;
  both: number;
  modelOnly: number;
  peopleOnly: number;
}

/** A model's labels as it gave them, against people's on the same episodes. */
export interface Agreement {
  model: string;
  episodes: number;
  agreed: number;
  kappa: number | null;
  /** Of `episodes`, those where a person judged the model's label, and so had seen it. */
  reviewed: number;
  /** Left out, because people gave them several causes: taking the one that matches would flatter the model. */
  ambiguous: number;
  causes: CauseAgreement[];
}

/** `causes` are the model's. A plain tag that is none of them, such as `to read`, is no opinion on the cause. */
export function agreementOf(
  episodes: readonly (readonly StoredNote[])[],
  model: string,
  comparison: string,
  causes: ReadonlySet<string>,
): Agreement {
  const items: [model: string, people: string | null][] = [];
  let [reviewed, ambiguous] = [0, 0];
  for (const notes of episodes) {
    const label = labelIn(notes, model, comparison);
    if (!label) continue;
    const reviews = reviewsIn(notes);
    const tagged = tagsOf(notes.filter((note) => !isModelLabel(note))).filter((tag) => causes.has(tag));
    // A review without a tag rejects the label.
    const given = new Set([...tagged, ...reviews.flatMap(({ tags }) => (tags.length > 0 ? tags : [null]))]);
    if (given.size > 1) ambiguous++;
    if (given.size !== 1) continue;
    items.push([label.tags[0]!, [...given][0] ?? null]);
    if (reviewsOf(label, notes).length > 0) reviewed++;
  }
  const count = (holds: (item: (typeof items)[number]) => boolean): number => items.filter(holds).length;
  const named = [...new Set(items.flat())].filter((cause) => cause !== null).sort(compareNames);
  return {
    model,
    reviewed,
    ambiguous,
    episodes: items.length,
    agreed: count(([own, theirs]) => own === theirs),
    kappa: cohensKappa(items),
    causes: named.map((cause) => ({
      cause,
      both: count(([own, theirs]) => own === cause && theirs === cause),
      modelOnly: count(([own, theirs]) => own === cause && theirs !== cause),
      peopleOnly: count(([own, theirs]) => own !== cause && theirs === cause),
    })),
  };
}
