import { z } from "zod";
import type { Block } from "@/lib/analysis/blocks";
import { candidateCounts } from "@/lib/analysis/candidacy";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { byInterface, chooseBlock, type Selection } from "@/lib/analysis/selection";
import { listCards, readCards, type CardListing } from "@/lib/db/cards";
import type { Experiment } from "@/lib/db/experiments";
import { masked } from "@/lib/secrets/mask";
import { isEdited } from "@/lib/skills/build-card";
import { VIEWS, type Card, type Provenance, type View } from "@/lib/skills/card";
import { exposureCosts, type ExposureCost } from "@/lib/skills/exposure-cost";
import { FRAME_TOKENS } from "@/lib/skills/render";
import type { Factors } from "@/lib/study/condition";
import type { RawOptions } from "@/lib/study/options";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import type { Study } from "@/lib/study/study";
import { memoized } from "@/lib/system/collections";
import { cached } from "../experiment/cache";
import { preferring } from "../tasks/blocks";
import { pageOf, type Paged } from "../tasks/matches";
import { cardIdsByName } from "./card-ids";
import { skillOutcomes, type SkillOutcomes } from "./outcomes";
import { skillUseView, type SkillUseView } from "./use";

const SKILLS_PER_PAGE = 8;

const querySchema = z.object({
  q: z.string().max(200).default(""),
  skill: z.string().optional(),
  k: z.coerce.number().int().min(1).default(5),
  page: pageNumber,
  loads_page: pageNumber,
});

export interface ListedSkill extends CardListing {
  /** The block's tasks on which it was a candidate. Null when the block's episodes list no candidates. */
  tasks: number | null;
}

export interface ShownView extends Pick<Provenance, "model"> {
  view: View;
  text: string;
  tokens: number;
  /** Null when the card does not say. */
  by: Provenance["by"] | "original" | null;
  unsupported: string[];
}

export interface ShownSkill {
  id: string;
  summary: string;
  views: ShownView[];
  outcomes: SkillOutcomes | null;
}

export interface SkillsView {
  cards: number;
  q: string;
  k: number;
  costs: ExposureCost[];
  block: Factors | null;
  blocks: Factors[];
  use: SkillUseView | null;
  list: Paged & { items: ListedSkill[] };
  /** The one asked for, or else the first listed. */
  skill: ShownSkill | null;
  /** The id asked for, when it has no card. */
  unknown: string | null;
}

/** The cards that hold every word, those that have them all in their id or summary first. */
async function search(experiment: Experiment, skills: ListedSkill[], q: string): Promise<ListedSkill[]> {
  const words = q.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return skills;
  const holds = (text: string): boolean => words.every((word) => text.includes(word));
  const folded = (...texts: string[]): string => texts.join("\n").normalize().toLowerCase();
  const texts = await cached(
    experiment,
    ["card-texts"],
    async () =>
      new Map(
        (await readCards(experiment)).map((card) => [
          card.id,
          folded(card.id, card.summary ?? "", ...VIEWS.map((view) => card[view])),
        ]),
      ),
  );
  const rank = ({ id, summary }: ListedSkill): number => (holds(folded(id)) ? 0 : holds(folded(id, summary)) ? 1 : 2);
  return skills.filter(({ id }) => holds(texts.get(id) ?? "")).sort((left, right) => rank(left) - rank(right));
}

function shownView(card: Card, view: View, tokens: number): ShownView {
  const bare = { view, text: card[view], tokens, unsupported: [] };
  const made = view === "full" ? undefined : card.made?.[view];
  if (view === "full" || !made) return { ...bare, by: view === "full" ? "original" : null };
  // The file may have been edited since `cards` last looked at it.
  if (made.by !== "edit" && made.hash !== undefined && isEdited(card, view)) return { ...bare, by: "edit" };
  return { ...bare, by: made.by, model: made.model, unsupported: made.unsupported ?? [] };
}

const listsSkills = ({ members }: Block): boolean =>
  members.some(({ outcomes }) => outcomes.skillSet.some((set) => set >= 0));

const countsOf = memoized(({ skillSets }: Study) => memoized((block: Block) => candidateCounts(block, skillSets)));

/** An experiment's library, what showing it costs, and one skill in full with the tasks it was a candidate for. */
export async function skillsView(experiment: Experiment, given: Selection, query: RawOptions): Promise<SkillsView> {
  const { q, page, ...asked } = parseOptions(querySchema, query);
  const listings = await cached(experiment, ["cards"], () => listCards(experiment));
  const selection = byInterface(given);
  const { study, focus } = selection;
  const blocks = selection.blocks.length > 0 ? selection.blocks : readableBlocks(selection);
  const block = focus ?? chooseBlock(selection, "largest", preferring(blocks, listsSkills));
  const counts = block ? countsOf(study)(block) : new Map<string, number>();
  const otherNames = new Map(
    [...(await cardIdsByName(experiment, study, listings))].flatMap(([name, id]) =>
      counts.has(name) ? [[id, name] as const] : [],
    ),
  );
  const loggedAs = (id: string): string => (counts.has(id) ? id : (otherNames.get(id) ?? id));
  const skills = listings
    .map((listing) => ({ ...listing, tasks: counts.size > 0 ? (counts.get(loggedAs(listing.id)) ?? 0) : null }))
    .sort((left, right) => (right.tasks ?? 0) - (left.tasks ?? 0));
  const found = await search(experiment, skills, q);
  const chosen = asked.skill === undefined ? found[0] : skills.find(({ id }) => id === asked.skill);
  const [card] = chosen ? await readCards(experiment, [chosen.id]) : [];
  const k = Math.min(asked.k, listings.length);
  return masked({
    cards: listings.length,
    q,
    k,
    costs:
      k > 0
        ? exposureCosts(
            listings.map(({ tokens }) => tokens),
            k,
            FRAME_TOKENS,
          )
        : [],
    block: block?.factors ?? null,
    blocks: blocks.map(({ factors }) => factors),
    use: block && (await skillUseView(experiment, selection, block, asked.loads_page)),
    list: pageOf(found, page, SKILLS_PER_PAGE),
    skill:
      chosen && card
        ? {
            id: card.id,
            summary: chosen.summary,
            views: VIEWS.map((view) => shownView(card, view, chosen.tokens[view])),
            outcomes: block && counts.size > 0 ? skillOutcomes(selection, block, loggedAs(card.id)) : null,
          }
        : null,
    unknown: chosen ? null : (asked.skill ?? null),
  });
}
