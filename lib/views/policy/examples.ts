import { requireInterface, whyEmpty, withinFocus, type Selection } from "@/lib/analysis/selection";
import { listCards, readCards } from "@/lib/db/cards";
import type { Experiment } from "@/lib/db/experiments";
import type { CandidateSkills, Example, Situation } from "@/lib/policy/learner/example";
import { candidateNamer } from "@/lib/policy/learner/named-candidates";
import { statedInFull } from "@/lib/policy/predictions/choices";
import { gridOf, whyNoOracle } from "@/lib/policy/replay/grid";
import { oracleLabels, utilityOf } from "@/lib/policy/replay/oracle";
import { masked } from "@/lib/secrets/mask";
import { VIEWS } from "@/lib/skills/card";
import type { ViewTokens } from "@/lib/skills/render";
import type { Factors } from "@/lib/study/condition";
import type { Benchmark, Study } from "@/lib/study/study";
import { getOrSet, memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { mapInTurns } from "@/lib/system/turns";
import { cardIdsByName } from "../skills/card-ids";
import { trainingBlocks } from "./training-blocks";

export interface Examples {
  examples: Example[];
  /** What was left out, and where. */
  notes: string[];
  simulated: boolean;
}

/** A task's text, and its candidates. */
interface Offer {
  task: string;
  ids: readonly string[];
  isLibrary: boolean;
}

/** Whether a block's candidates are a whole library, whatever its source is called. */
function offersLibrary({ source }: Factors, skillSet: Int32Array): boolean {
  const sets = skillSet.filter((set) => set !== -1);
  return source === "all" || (sets.length > 1 && sets.every((set) => set === sets[0]));
}

async function describeOffers(
  experiment: Experiment,
  study: Study,
  offers: readonly Offer[],
): Promise<(CandidateSkills | null)[]> {
  const listings = await listCards(experiment);
  const cardIds = await cardIdsByName(experiment, study, listings);
  const cardIdOf = (name: string): string => cardIds.get(name) ?? name;
  const listed = new Map(listings.map((card) => [card.id, card]));
  for (const [name, id] of cardIds) listed.set(name, listed.get(id)!);
  const namerOf = memoized((ids: readonly string[]) => {
    const namer = (isLibrary: boolean): ((task: string) => string[]) =>
      candidateNamer(ids, isLibrary, (id) => listed.get(id)?.summary ?? "");
    const known = new Map<boolean, ReturnType<typeof namer>>();
    return (isLibrary: boolean) => getOrSet(known, isLibrary, () => namer(isLibrary));
  });
  const tokensOf = memoized((ids: readonly string[]): ViewTokens | null => {
    if (!ids.every((id) => listed.has(id))) return null;
    const totals = VIEWS.map((view) => [view, ids.reduce((sum, id) => sum + listed.get(id)!.tokens[view], 0)]);
    return Object.fromEntries(totals) as ViewTokens;
  });
  const chosen = offers.map(({ task, ids, isLibrary }) => namerOf(ids)(isLibrary)(task));
  const wanted = [...new Set(chosen.flat())];
  const cards = new Map(
    (await readCards(experiment, wanted.map(cardIdOf))).map(({ id, hint, compressed }) => [id, { hint, compressed }]),
  );
  const shown = await masked(wanted.map((id) => ({ id, card: cards.get(cardIdOf(id)) ?? null })));
  const named = new Map(wanted.map((id, at) => [id, shown[at]!]));
  return offers.map(({ ids }, at) =>
    ids.length === 0
      ? null
      : { count: ids.length, named: chosen[at]!.map((id) => named.get(id)!), tokens: tokensOf(ids) },
  );
}

/** One example for each selected block and task that all its interfaces have scored, with its text masked. */
export async function loadExamples(experiment: Experiment, given: Selection): Promise<Examples> {
  const selection = withinFocus(requireInterface(given, "a policy"));
  const { study, options } = selection;
  const { blocks, notes } = await trainingBlocks(experiment, selection);
  if (blocks.length === 0) {
    const mixed = selection.blocks.map(gridOf).find((grid) => grid.mixedScales);
    throw new UserError(
      whyEmpty(selection) ??
        (mixed && whyNoOracle(mixed)) ??
        "No task is scored under every interface of a block of two or more.",
    );
  }
  const texts = new Map<Benchmark, Pick<Situation, "task" | "category">[]>();
  for (const benchmark of new Set(blocks.map(({ grid }) => grid.benchmark))) {
    const own = benchmark.tasks.map(({ id, text, attributes }) => ({
      task: text ?? id,
      category: attributes.category ?? null,
    }));
    texts.set(benchmark, await masked(own));
  }
  const offers = blocks.flatMap(({ grid, candidates: { skillSet } }) => {
    const isLibrary = offersLibrary(grid.block, skillSet);
    const own = texts.get(grid.benchmark)!;
    return grid.tasks.map((task) => ({
      task: own[task]!.task,
      ids: study.skillSets[skillSet[task]!] ?? [],
      isLibrary,
    }));
  });
  const skills = (await describeOffers(experiment, study, offers)).values();
  const names = study.factors.map(({ name }) => name);

  const examples = await mapInTurns(blocks, ({ grid }) => {
    const { benchmark, interfaces } = grid;
    const block = statedInFull(grid.block, names);
    const [labels, utility] = [oracleLabels(grid, options), utilityOf(grid, options)];
    return grid.tasks.map((task): Example => ({
      block,
      taskId: benchmark.tasks[task]!.id,
      situation: {
        block: grid.block,
        ...texts.get(benchmark)![task]!,
        candidates: skills.next().value ?? null,
        interfaces,
      },
      label: labels[task]!,
      utilities: interfaces.map((_, choice) => utility(choice, task)),
    }));
  });
  return { examples: examples.flat(), notes, simulated: study.simulated };
}
