import { bm25, cosine, librarySubset, retrievalText, topK } from "@/lib/skills/candidates";
import { byId, cardsNamed, type Card } from "@/lib/skills/card";
import { UserError } from "@/lib/system/errors";
import { counted } from "@/lib/text/format";
import { listKey, readCandidateLists, type PlannedTask } from "./inputs";
import type { Library } from "./libraries";
import type { Plan, Source } from "./plan";

/** The candidates of every task, in task order, for one source and library size. */
export interface Retrieved {
  library: Library;
  source: string;
  /** Null where the variant alone says which library it is. */
  size: number | null;
  candidates: Card[][];
}

/** The candidates that an interrupted run has already shown for a task, if any. */
export type Settled = (source: string, size: number | null, taskId: string) => readonly string[] | undefined;

type Retriever = (library: Card[]) => (task: PlannedTask) => Card[];

function textOf({ id, text }: PlannedTask, source: Source): string {
  if (text === null) {
    throw new UserError(`The task "${id}" has no "task" text, which the source ${source.name} searches with.`);
  }
  return text;
}

async function fromEmbeddings(
  source: Source & { type: "embeddings" },
  cards: Card[],
  tasks: PlannedTask[],
  settled: Settled,
): Promise<Retriever> {
  const { createLlm } = await import("@/lib/llm/client");
  const texts = [...new Set([...cards.map(retrievalText), ...tasks.map((task) => textOf(task, source))])];
  const vectors = await createLlm({
    baseUrl: source.base_url,
    model: source.model,
    timeoutSeconds: source.timeout_s,
  }).embed(texts);
  const vectorOf = new Map(texts.map((text, at) => [text, vectors[at]!]));
  return (library) => {
    const known = byId(library);
    const documents = library.map((card) => vectorOf.get(retrievalText(card))!);
    return (task) => {
      // An endpoint's vectors wobble from call to call, which must not change a task's candidates half-way.
      const earlier = settled(source.name, library.length, task.id);
      if (earlier?.length === Math.min(source.k, library.length) && earlier.every((id) => known.has(id))) {
        return cardsNamed(known, earlier, source.name);
      }
      const query = vectorOf.get(task.text!)!;
      return topK(
        documents.map((document) => cosine(query, document)),
        source.k,
      ).map((at) => library[at]!);
    };
  };
}

async function fromFile(
  source: Source & { type: "file" },
  cards: Card[],
  absent: ReadonlySet<string>,
): Promise<Retriever> {
  const lists = await readCandidateLists(source);
  const known = byId(cards);
  return (library) => {
    const inLibrary = new Set(library);
    return ({ id }) => {
      const forSize = lists.get(listKey(id, library.length));
      const listed = forSize ?? lists.get(listKey(id, null));
      if (!listed) {
        throw new UserError(
          `${source.path} gives no candidates for the task "${id}" in a library of ${library.length}.`,
        );
      }
      // A list made for this size came from the retriever's own library. Any other is narrowed to ours.
      return cardsNamed(
        known,
        listed.skills.filter((skill) => !absent.has(skill)),
        listed.where,
      )
        .filter((card) => forSize || inLibrary.has(card))
        .slice(0, source.k);
    };
  };
}

async function retrieverOf(
  source: Source,
  cards: Card[],
  absent: ReadonlySet<string>,
  tasks: PlannedTask[],
  settled: Settled,
): Promise<Retriever> {
  switch (source.type) {
    case "all":
      return (library) => () => library;
    case "bm25":
      return (library) => {
        const score = bm25(library.map(retrievalText));
        return (task) => topK(score(textOf(task, source)), source.k).map((at) => library[at]!);
      };
    case "embeddings":
      return fromEmbeddings(source, cards, tasks, settled);
    case "file":
      return fromFile(source, cards, absent);
  }
}

/** Fixes each task's candidates, once for all interfaces, backends and repeats. `ids` are those of every variant. */
export async function retrieveAll(
  plan: Plan,
  whole: Library,
  ids: ReadonlySet<string>,
  tasks: PlannedTask[],
  settled: Settled,
): Promise<Retrieved[]> {
  const { cards } = whole;
  const known = byId(cards);
  const absent = new Set([...ids].filter((id) => !known.has(id)));
  // Variants of different sizes must differ in no other factor, or they could not be compared.
  const labelOf = (size: number | null): number | null =>
    whole.variant === undefined || plan.library_sizes ? size : null;
  const keep = new Set(
    cardsNamed(
      known,
      plan.keep.filter((id) => !absent.has(id)),
      `${plan.file}: keep`,
    ).map(({ id }) => id),
  );
  const libraries = (plan.library_sizes ?? [cards.length]).map((size) => {
    if (size > cards.length) {
      throw new UserError(
        `${plan.file}: a library of ${size} needs more than the ${counted(cards.length, "card")} in ${whole.file}.`,
      );
    }
    if (size < keep.size) {
      throw new UserError(`${plan.file}: a library of ${size} cannot keep ${counted(keep.size, "skill")}.`);
    }
    return librarySubset(cards, size, plan.seed, keep);
  });
  const retrieved: Retrieved[] = [];
  for (const source of plan.sources) {
    const retriever = await retrieverOf(source, cards, absent, tasks, (name, size, id) =>
      settled(name, labelOf(size), id),
    );
    for (const library of libraries) {
      const candidatesOf = retriever(library);
      retrieved.push({
        library: whole,
        source: source.name,
        size: labelOf(library.length),
        candidates: tasks.map((task) => candidatesOf(task)),
      });
    }
  }
  return retrieved;
}
