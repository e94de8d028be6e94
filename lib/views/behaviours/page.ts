import { z } from "zod";
import { ranked, type BehaviourRow } from "@/lib/analysis/behaviours/changes";
import type { Block } from "@/lib/analysis/blocks";
import { hurtTasks } from "@/lib/analysis/hurt-tasks";
import { chooseBlock, whyNoBaseline, type Selection } from "@/lib/analysis/selection";
import { divergenceOf, type Divergence } from "@/lib/analysis/tasks/divergence";
import { pairingsNamed } from "@/lib/analysis/tasks/patterns";
import { masked } from "@/lib/secrets/mask";
import type { OwnBehaviour } from "@/lib/study/behaviour";
import type { Factors } from "@/lib/study/condition";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions } from "@/lib/study/options";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { cached } from "../experiment/cache";
import type { Experiment } from "../experiment/open";
import { anyTrajectory, outlinesOf, unindexed } from "../experiment/sightings";
import { preferring } from "../tasks/blocks";
import { pageOf, type Paged } from "../tasks/matches";
import { spelled } from "../tasks/options";
import { awaitsIndex, loadBehaviours } from "./load";

const ROWS_PER_PAGE = 12;

const querySchema = z.object({
  view: z.enum(["change", "harm", "divergence"]).default("change"),
  interface: z.string().optional(),
  page: pageNumber,
});

export type BehavioursContent =
  | { kind: "unavailable"; reason: string }
  | { kind: "indexing"; waiting: number }
  | {
      kind: "ranked";
      /** The members that can be set against the baseline, and the one that is. */
      values: string[];
      compared: string;
      /** How many of its behaviours were tested, and how many are findings, for each question. */
      tested: number;
      found: { change: number; harm: number };
      /** The strongest finding for the question on show. */
      lead: BehaviourRow | null;
      /** The tasks that it hurt, and those of them with a trajectory on both sides. */
      hurt: number;
      hurtPairs: number;
      rows: Paged & { items: BehaviourRow[] };
      /** One for each member, when that is the view. */
      divergence: Divergence[];
    };

export interface BehavioursView {
  block: Factors | null;
  blocks: Factors[];
  /** The name of the compared factor. */
  compare: string;
  baseline: string;
  metric: Metric;
  view: z.output<typeof querySchema>["view"];
  own: OwnBehaviour[];
  content: BehavioursContent;
}

function divergencesOf(experiment: Experiment, { options }: Selection, block: Block): Promise<Divergence[]> {
  return cached(experiment, ["divergence", block.factors, options], async () => {
    const ids = block.members.flatMap(({ outcomes }) => [...outcomes.episodeId]);
    const outlines = await outlinesOf(experiment, ids);
    return block.members.map((member) => divergenceOf(member, block.baseline!, outlines));
  });
}

async function contentOf(
  experiment: Experiment,
  selection: Selection,
  block: Block | null,
  { view, page, interface: typed }: z.output<typeof querySchema>,
  patient: boolean,
): Promise<BehavioursContent> {
  const unavailable = (reason: string): BehavioursContent => ({ kind: "unavailable", reason });
  if (!(await anyTrajectory(experiment))) return unavailable("These logs hold no trajectories.");
  if (!block?.baseline) return unavailable(whyNoBaseline(selection) ?? "There is only the baseline.");
  if (!patient && (await awaitsIndex(experiment, block))) {
    return { kind: "indexing", waiting: (await unindexed(experiment)).size };
  }
  const all = await loadBehaviours(experiment, selection, block);
  if (all.length === 0) return unavailable("No task has a trajectory under both the baseline and another condition.");
  const question = view === "harm" ? "harm" : "change";
  const values = block.members
    .map(({ compared }) => compared)
    .filter((name) => all.some((row) => row.compared === name));
  const compared = values.find((name) => name === spelled(selection, typed)) ?? all[0]!.compared;
  const own = ranked(
    all.filter((row) => row.compared === compared),
    question,
  );
  const findings = (asked: "change" | "harm"): BehaviourRow[] => own.filter((row) => row[asked].verdict !== "unclear");
  return {
    kind: "ranked",
    values,
    compared,
    tested: own.length,
    found: { change: findings("change").length, harm: findings("harm").length },
    lead: findings(question)[0] ?? null,
    hurt: hurtTasks(pairingsNamed(block, compared)).length,
    hurtPairs: own[0]!.contrast.hurt.pairs,
    rows: pageOf(view === "harm" ? own.filter(({ contrast }) => contrast.p !== null) : own, page, ROWS_PER_PAGE),
    divergence: view === "divergence" ? await divergencesOf(experiment, selection, block) : [],
  };
}

/**
 * What one member of a block makes the agent do more or less, and what sets its hurt runs apart. Unless `patient`, it
 * does not wait for a large index that is still building.
 */
export async function behavioursView(
  experiment: Experiment,
  selection: Selection,
  query: RawOptions,
  patient = true,
): Promise<BehavioursView> {
  const asked = parseOptions(querySchema, query);
  const block =
    selection.focus ??
    chooseBlock(
      selection,
      "largest",
      preferring(selection.blocks, ({ baseline }) => baseline !== null),
    );
  return {
    block: block?.factors ?? null,
    blocks: selection.blocks.map(({ factors }) => factors),
    compare: selection.compare.name,
    baseline: selection.baseline,
    metric: selection.metric,
    view: asked.view,
    own: await masked([...selection.study.ownBehaviours]),
    content: await contentOf(experiment, selection, block, asked, patient),
  };
}
