import { z } from "zod";
import { getOrSet, memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { splitDocument } from "./document";
import { libraryName } from "./name";

/** The views that are made from a skill's document. `full` is the document itself. */
const DERIVED_VIEWS = ["hint", "compressed", "workflow"] as const;

/** What `cards` writes, and a user may edit. */
export const MADE_FIELDS = ["summary", ...DERIVED_VIEWS] as const;
export type MadeField = (typeof MADE_FIELDS)[number];
export type MadeTexts = Record<MadeField, string>;

/** In the order of their interfaces. */
export const VIEWS = [...DERIVED_VIEWS, "full"] as const;
export type View = (typeof VIEWS)[number];

export function isView(name: string): name is View {
  return (VIEWS as readonly string[]).includes(name);
}

const provenanceSchema = z.object({
  by: z.enum(["extraction", "model", "edit"], "must be extraction, model or edit"),
  model: z.string().optional(),
  /** Of the view as it was made: a view that no longer matches has been edited. */
  hash: z.string().optional(),
  /** Commands, paths and identifiers in the view that the document lacks. */
  unsupported: z.array(z.string()).optional(),
});

export type Provenance = z.output<typeof provenanceSchema>;

const text = z.string({ error: (issue) => (issue.input === undefined ? "is missing" : "must be text") });

export const SKILL_ID = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

export const cardSchema = z.object({
  id: text
    .regex(SKILL_ID, "must be one line of 1 to 200 characters")
    .describe("The skill's name: its folder's, or its file's stem"),
  summary: text.nullish().describe("What retrieval matches a task against; the hint if left out"),
  hint: text.describe("A one-line cue"),
  compressed: text.describe("Lines for `Applies`, `Needs`, `Actions`, `Commands`, `Expected` and `Risks`"),
  workflow: text.describe("Numbered steps with `Check` lines, between `Before` and `Result`"),
  full: text.describe("The document, front matter included"),
  path: text.nullish().describe("The document, relative to the cards file"),
  hash: text.nullish().describe("The first 128 bits of the document's SHA-256"),
  made: z
    .partialRecord(z.enum(MADE_FIELDS), provenanceSchema)
    .nullish()
    .describe("For each view: `by` (`extraction`, `model` or `edit`), the `model`, and any `unsupported` terms"),
});

/** One line of a cards file. Only the id and the four views are required, so that any tool can write one. */
export type Card = z.output<typeof cardSchema>;

/** Tells a card, even a faulty one, from an episode or a prediction. */
export function looksLikeCard(record: unknown): boolean {
  if (typeof record !== "object" || record === null || !("id" in record) || "reward" in record) return false;
  return VIEWS.filter((view) => typeof (record as Record<string, unknown>)[view] === "string").length >= 2;
}

/** Validates a record from outside. Keys that a card does not have are dropped. */
export function parseCard(record: unknown): { card: Card } | { problem: string } {
  const result = cardSchema.safeParse(record);
  if (result.success) return { card: result.data };
  const { path, message } = result.error.issues[0]!;
  return { problem: path.length ? `the card's ${path.join(".")} ${message}` : "a card must be an object" };
}

/** A harness knows a skill by the name in its front matter, which need not be its folder's. */
export const byOtherName = memoized((library: ReadonlyMap<string, Card>) => {
  const cards = new Map<string, Card[]>();
  for (const card of library.values()) {
    for (const name of new Set([splitDocument(card.full).name.normalize(), libraryName(card)])) {
      if (name) getOrSet(cards, name, () => []).push(card);
    }
  }
  return cards;
});

/** The cards with these ids or names, in that order and once each. `where` starts the message about an unknown one. */
export function cardsNamed(library: ReadonlyMap<string, Card>, ids: readonly string[], where: string): Card[] {
  const cards = ids.map((id) => {
    if (library.has(id)) return library.get(id)!;
    const named = byOtherName(library).get(id.normalize()) ?? [];
    if (named.length === 1) return named[0]!;
    if (named.length > 1) {
      throw new UserError(
        `${where}: several skills are named "${id}". Use an id: ${named.map((card) => card.id).join(", ")}.`,
      );
    }
    const near = [...library.keys()].filter((other) => other.includes(id)).slice(0, 3);
    throw new UserError(
      `${where}: there is no card "${id}".${near.length > 0 ? ` Did you mean ${near.join(" or ")}?` : ""}`,
    );
  });
  return [...new Set(cards)];
}

export const byId = (cards: readonly Card[]): Map<string, Card> => new Map(cards.map((card) => [card.id, card]));

export function summaryOf(card: Pick<Card, "summary" | "hint">): string {
  return card.summary || card.hint;
}
