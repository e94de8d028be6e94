import { LRUCache } from "lru-cache";
import { whyEmpty, type Selection } from "@/lib/analysis/selection";
import { readCards } from "@/lib/db/cards";
import { readContext, readEpisodes, readExtras, readTrajectories, type EpisodeDetails } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { readCodebooks, readNotes } from "@/lib/db/notes";
import { readDisplayNames, readSavedOutputs } from "@/lib/db/paper-settings";
import { readPolicies } from "@/lib/db/policies";
import { EXPORT_VERSION, RECORD_KEY } from "@/lib/import/formats/experiment/reader";
import { predictionRecords } from "@/lib/policy/predictions/records";
import { masked } from "@/lib/secrets/mask";
import { sum } from "@/lib/stats/sample";
import { withValues } from "@/lib/study/condition";
import { EPISODE_EXPORT_OPTIONS, type Extras, type Step } from "@/lib/study/episode";
import { findNamed } from "@/lib/study/names";
import type { RawOptions } from "@/lib/study/options";
import { readOptions, selectionOptions } from "@/lib/study/parse-options";
import type { Outcomes, Task } from "@/lib/study/study";
import { displayPath } from "@/lib/system/display-path";
import { UserError } from "@/lib/system/errors";
import { giveWay } from "@/lib/system/turns";
import { loadSelection, loadStudy } from "../experiment/study";
import { conditionLine, fieldsWriter, outcomeLine, type Line } from "./episode-line";

const ROWS_AT_ONCE = 2000;
const BODIES_AT_ONCE = 100;
const CONTEXT_CACHE_CHARS = 32 * 1024 * 1024;

const changed = (): UserError => new UserError("The experiment changed during the export. Run it again.", 409);

export interface EpisodeExport {
  keepSecrets?: boolean;
  /** Writes a context once for the episodes in a row that share it. */
  whole?: boolean;
  /** False leaves out trajectories and contexts. */
  trajectories?: boolean;
  /** Only its conditions and tasks. */
  selection?: Selection;
}

/** What `EPISODE_EXPORT_OPTIONS` ask for. A filter that the study cannot meet is refused here, before any line. */
export async function episodeExport(experiment: Experiment, raw: RawOptions): Promise<EpisodeExport> {
  const { trajectories, ...filters } = readOptions(EPISODE_EXPORT_OPTIONS, raw);
  if (Object.values(filters).every((values) => values.length === 0)) return { trajectories };
  const selection = await loadSelection(experiment, selectionOptions(filters));
  const reason = whyEmpty(selection);
  if (reason) throw new UserError(reason);
  return { trajectories, selection };
}

interface Exported {
  at: number;
  task: Task;
  stored: EpisodeDetails;
  trajectory: Step[] | undefined;
  extras: Extras | undefined;
}

/** A condition's episodes on these tasks, in order, a few at a time. */
async function* batchesOf(
  experiment: Experiment,
  outcomes: Outcomes,
  tasks: Iterable<number>,
  withTrajectories: boolean,
): AsyncGenerator<Exported[]> {
  const { offsets, episodeId, benchmark } = outcomes;
  const places: [task: number, at: number][] = [];
  for (const task of tasks) for (let at = offsets[task]!; at < offsets[task + 1]!; at++) places.push([task, at]);
  for (let first = 0; first < places.length; first += ROWS_AT_ONCE) {
    const some = places.slice(first, first + ROWS_AT_ONCE);
    const details = await readEpisodes(
      experiment,
      some.map(([, at]) => episodeId[at]!),
    );
    if (details.size < some.length) throw changed();
    for (let start = 0; start < some.length; start += BODIES_AT_ONCE) {
      const rows = some
        .slice(start, start + BODIES_AT_ONCE)
        .map(([task, at]) => ({ at, task: benchmark.tasks[task]!, stored: details.get(episodeId[at]!)! }));
      const having = (body: "hasTrajectory" | "hasExtras"): number[] =>
        rows.flatMap(({ stored }) => (stored[body] ? stored.id : []));
      const [withSteps, withExtras] = [withTrajectories ? having("hasTrajectory") : [], having("hasExtras")];
      const trajectories = await readTrajectories(experiment, withSteps);
      const extras = await readExtras(experiment, withExtras);
      if (trajectories.size < withSteps.length || extras.size < withExtras.length) throw changed();
      yield rows.map((row) => ({
        ...row,
        trajectory: trajectories.get(row.stored.id),
        extras: extras.get(row.stored.id),
      }));
    }
  }
}

/** The episodes that count, in the episode format and under the labels in force. Unknown values are left out. */
export async function* episodeLines(
  experiment: Experiment,
  { keepSecrets, whole, trajectories = true, selection }: EpisodeExport = {},
): AsyncGenerator<Line> {
  const study = await loadStudy(experiment);
  const shown = async <Value>(value: Value): Promise<Value> => (keepSecrets ? value : masked(value));
  const loggedNames = new Map(keepSecrets ? Array.from(study.maskedNames, ([logged, name]) => [name, logged]) : []);
  const named = (name: string): string => loggedNames.get(name) ?? name;
  const skillSets = study.skillSets.map((skills) => skills.map(named));
  const simulated = new Set(study.runs.filter(({ stored }) => stored.simulated).map(({ stored }) => stored.id));
  const fieldsLine = fieldsWriter(study, named);
  const contexts = new LRUCache<number, string>({
    maxSize: CONTEXT_CACHE_CHARS,
    sizeCalculation: (text) => text.length + 1,
  });
  async function contextOf(id: number): Promise<string> {
    const text = contexts.get(id) ?? (await shown(await readContext(experiment, id)));
    if (text === null) throw changed();
    contexts.set(id, text);
    return text;
  }

  let lastContext: number | null = null;
  const chosen =
    selection?.conditions ?? study.conditions.map((outcomes) => ({ outcomes, tasks: outcomes.benchmark.tasks.keys() }));
  for (const { outcomes, tasks } of chosen) {
    const condition = conditionLine(withValues(outcomes.condition, named));
    for await (const episodes of batchesOf(experiment, outcomes, tasks, trajectories)) {
      const texts = await shown(
        episodes.map(({ task, stored, trajectory, extras }) => ({
          task: task.text,
          error: stored.error && displayPath(stored.error),
          trajectory,
          extras,
        })),
      );
      for (const [index, { at, task, stored }] of episodes.entries()) {
        const { extras, ...text } = texts[index]!;
        const contextId = trajectories ? stored.contextId : null;
        const sameContext = whole && contextId !== null && contextId === lastContext;
        lastContext = contextId;
        const place = {
          task_id: named(task.id),
          repeat: outcomes.repeat[at],
          task: text.task ?? undefined,
          category: task.attributes.category && named(task.attributes.category),
        };
        const fields = extras && fieldsLine(extras.fields, outcomes, at);
        // In Node 20, a literal that starts with a spread and goes on is several times slower.
        yield Object.assign({}, condition, place, outcomeLine(outcomes, at, text.error), fields, {
          checks: extras?.checks ?? undefined,
          output: extras?.output ?? undefined,
          skills: skillSets[outcomes.skillSet[at]!],
          simulated: simulated.has(stored.runId) || undefined,
          episode_key: stored.key,
          episode_hash: stored.content ?? undefined,
          same_context: sameContext || undefined,
          context: sameContext || contextId === null ? undefined : await contextOf(contextId),
          trajectory: text.trajectory,
        });
      }
    }
  }
}

/** The number of lines that `episodeLines` gives. */
export async function exportedCount(experiment: Experiment, { selection }: EpisodeExport): Promise<number> {
  if (!selection) return sum((await loadStudy(experiment)).conditions.map(({ reward }) => reward.length));
  return sum(
    selection.conditions.flatMap(({ outcomes: { offsets }, tasks }) =>
      tasks.map((task) => offsets[task + 1]! - offsets[task]!),
    ),
  );
}

/** A whole experiment, always masked. Episodes come last, so that a reader finds the rest without passing through them. */
export async function* experimentLines(experiment: Experiment): AsyncGenerator<Line> {
  yield { [RECORD_KEY]: "experiment", version: EXPORT_VERSION, name: experiment.name };
  const { settings, fields, factors } = await loadStudy(experiment);
  for (const [key, own] of settings) {
    yield {
      [RECORD_KEY]: "field",
      name: findNamed<{ name: string }>([...fields, ...factors], key)?.name ?? key,
      ...(await masked(own)),
    };
  }
  for (const name of await readDisplayNames(experiment)) {
    yield { [RECORD_KEY]: "display_name", ...(await masked(name)) };
  }
  for (const saved of await readSavedOutputs(experiment)) yield { [RECORD_KEY]: "figure", ...(await masked(saved)) };
  for (const card of await readCards(experiment)) {
    yield { [RECORD_KEY]: "card", ...(await masked(card)), path: card.path && displayPath(card.path) };
  }
  for (const policy of await readPolicies(experiment)) {
    yield { [RECORD_KEY]: "policy", name: policy.name, origin: policy.origin };
    for (const prediction of predictionRecords(policy)) yield { [RECORD_KEY]: "prediction", ...prediction };
  }
  for (const [model, causes] of await readCodebooks(experiment)) {
    yield { [RECORD_KEY]: "codebook", ...(await masked({ model, causes })) };
  }
  for (const { id, key, episodeKey, createdAt, ...note } of await readNotes(experiment)) {
    yield { [RECORD_KEY]: "note", key, episode_key: episodeKey, ...(await masked(note)), created_at: createdAt };
  }
  yield* episodeLines(experiment, { whole: true });
}

const CHUNK_CHARS = 65_536;

/** Short lines are joined, because each piece that goes through a stream costs more than writing one. */
export async function* asJsonLines(lines: AsyncIterable<Line>): AsyncGenerator<Buffer> {
  let text = "";
  for await (const line of lines) {
    text += `${JSON.stringify(line)}\n`;
    if (text.length < CHUNK_CHARS) continue;
    yield Buffer.from(text);
    text = "";
    await giveWay();
  }
  if (text !== "") yield Buffer.from(text);
}
