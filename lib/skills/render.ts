import type { CardViews } from "@/lib/study/card";
import { NONE } from "@/lib/study/interfaces";
import type { CountTokens } from "@/lib/llm/tokens";
import { memoized } from "@/lib/system/collections";
import { VIEWS, type View } from "./card";

export const PRIORS_NOTICE =
  "Skills are supporting priors. Use one only where it fits: it never overrides the task or the environment's feedback.";

/** The same under every interface, so that only the skills' text varies. */
const FRAME = `${PRIORS_NOTICE}\n\n`;

/** Stated, so that a page need not load the tokenizer. A test holds it to the text. */
export const FRAME_TOKENS = 24;

/**
 * Tags and not headings, because a document has headings of its own. Each section starts with a tag and ends with a
 * line break, where the tokenizer always splits, so a context costs exactly the frame plus its sections.
 */
export function sectionOf(id: string, text: string): string {
  return `<skill name=${JSON.stringify(id)}>\n${text}${text.endsWith("\n") ? "" : "\n"}</skill>\n`;
}

function renderSection(card: CardViews, view: View): string {
  return sectionOf(card.id, card[view]);
}

export function framed(sections: readonly string[]): string {
  return sections.length === 0 ? "" : FRAME + sections.join("");
}

/** What the agent is given. It is empty under `none`, and when there is no candidate. */
export function renderContext(cards: readonly CardViews[], shown: View | typeof NONE): string {
  return shown === NONE ? "" : framed(cards.map((card) => renderSection(card, shown)));
}

export type ViewTokens = Record<View, number>;

/** What a skill adds to a context under each interface. */
export function viewTokens(card: CardViews, count: CountTokens): ViewTokens {
  return Object.fromEntries(VIEWS.map((view) => [view, count(renderSection(card, view))])) as ViewTokens;
}

/** Counts the tokens of `framed` sections, reading each once however many contexts hold it. */
export function framedCounter<Skill extends object>(
  count: CountTokens,
  section: (skill: Skill) => string,
): (skills: readonly Skill[]) => number {
  const tokensOf = memoized((skill: Skill) => count(section(skill)));
  return (skills) => (skills.length === 0 ? 0 : skills.reduce((sum, skill) => sum + tokensOf(skill), FRAME_TOKENS));
}

/** Counts the tokens of `renderContext`. */
export function contextCounter(count: CountTokens): (cards: readonly CardViews[], shown: View | typeof NONE) => number {
  const counters = new Map(
    VIEWS.map((view) => [view, framedCounter(count, (card: CardViews) => renderSection(card, view))]),
  );
  return (cards, shown) => (shown === NONE ? 0 : counters.get(shown)!(cards));
}
