// skill-creator's benchmark.json without its workspace: one episode for each of its runs. It holds no prompts or outputs,
// and its summaries and notes are not kept.
// Its `total_tokens` may count characters, which skill-creator writes when it has no tokens.
import path from "node:path";
import { parseJson } from "@/lib/import/files/json";
import { membersOf } from "@/lib/import/files/json-members";
import type { RecordEntry } from "@/lib/import/files/record-entry";
import { textChunks } from "@/lib/import/files/text";
import { valueAt } from "@/lib/import/labels/field-names";
import { listAt } from "../../shapes/records";
import { restFrom } from "../harness-scalars";
import type { Candidate, Importer, LogEntry } from "../importer";
import { described, type Described } from "../results-file";
import { costsIn, firstOf, gradeOf } from "../workspace/grading";
import { BENCHMARK_NAME, layoutOf } from "../workspace/layout";
import { roundAt, skillOf } from "../workspace/place";

const configurationOf = (run: unknown): unknown => firstOf(run, ["configuration", "config"]);
const idOf = (run: unknown): unknown => firstOf(run, ["eval_id"]);
const nameOf = (run: unknown): unknown => firstOf(run, ["eval_name"]) || undefined;
const isRun = (run: unknown): boolean => configurationOf(run) !== undefined && (nameOf(run) ?? idOf(run)) !== undefined;

/** The script leaves `<model-name>` and `<skill-name>` for the author to fill in. */
const filledIn = (value: unknown): string | undefined =>
  typeof value === "string" && !/^<.*>$/.test(value) ? value : undefined;

const runsIn = ({ path: file, growing }: Candidate): AsyncGenerator<RecordEntry> => listAt(file, "runs", growing);

interface Survey {
  header: Record<string, unknown>;
  /** The names that several evals have. */
  shared: Set<unknown>;
}

async function surveyOf(file: string): Promise<Survey> {
  const survey: Survey = { header: {}, shared: new Set() };
  const ids = new Map<unknown, unknown>();
  const enter = (parent: string, key: string | number): string | undefined =>
    parent === "file" ? "top" : parent === "top" && key === "runs" ? "runs" : undefined;
  try {
    for await (const members of membersOf(textChunks(file), "file", enter)) {
      for (const { parent, key, text } of members) {
        if (key === "metadata" || key === "skill_name") survey.header[key] = parsed(text);
        const run = parent === "runs" ? parsed(text) : undefined;
        if (!isRun(run)) continue;
        if (ids.has(nameOf(run)) && ids.get(nameOf(run)) !== idOf(run)) survey.shared.add(nameOf(run));
        ids.set(nameOf(run), idOf(run));
      }
    }
  } catch {
    // Reading the runs reports it.
  }
  return survey;
}

function parsed(text: string | null): unknown {
  try {
    return parseJson(text ?? "");
  } catch {
    return undefined;
  }
}

async function* read(candidate: Candidate): AsyncGenerator<LogEntry> {
  const { header, shared } = await surveyOf(candidate.path);
  const round = roundAt(path.dirname(candidate.path));
  const hasFolders = [...layoutOf(candidate.listed).rounds.keys()].some((each) => each.workspace === round.workspace);
  const skill = filledIn(firstOf(header, ["metadata.skill_name", "skill_name"]));
  const labels = {
    // The iterations of one workspace are one benchmark, whether or not their runs' folders were kept.
    benchmark: hasFolders || /-workspace$/i.test(round.workspace) ? skillOf(round.workspace) : skill,
    factors: { iteration: round.iteration ?? valueAt(header, "metadata.iteration") },
    // Runs' folders name no model, so naming one here would part these runs from those.
    backend: hasFolders ? undefined : filledIn(valueAt(header, "metadata.executor_model")),
  };
  let doubts: string[] = [];

  function describe(native: Record<string, unknown>): Described {
    if (!isRun(native)) throw new Error("a run needs a configuration, and an eval_id or eval_name");
    const [id, name] = [idOf(native), nameOf(native)];
    const { checks, reward, warnings } = gradeOf(native);
    const { total_tokens, tool_calls, ...costs } = costsIn([native.result, native.timing, native]);
    const numbered = ["eval", id, name].filter((part) => part !== undefined).join("-");
    const model = filledIn(firstOf(native, ["executor_model", "model"]));
    doubts = warnings;
    return {
      native,
      settings: {
        ...(round.subfolder !== null && { subfolder: round.subfolder }),
        ...(hasFolders && model && { model }),
      },
      rest: restFrom({ tool_calls }),
      fields: {
        ...labels,
        ...(!hasFolders && model && { backend: model }),
        ...costs,
        interface: configurationOf(native),
        task_id: name !== undefined && !shared.has(name) ? name : numbered,
        repeat: native.run_number,
        reward,
        checks,
        metrics: { total_tokens },
      },
    };
  }

  for await (const entry of described(candidate.path, runsIn(candidate), describe)) {
    yield entry;
    if (entry.kind !== "record") continue;
    for (const message of doubts) yield { kind: "problem", severity: "warning", line: entry.line, message };
  }
}

const RUNS_TRIED = 5;

export const workspaceBenchmarkImporter: Importer = {
  format: "workspace-benchmark",
  looksFor: "skill-creator's benchmark.json",
  async recognises(candidate) {
    if (!BENCHMARK_NAME.test(candidate.path)) return false;
    let tried = 0;
    try {
      for await (const entry of runsIn(candidate)) {
        if (entry.kind === "record" && isRun(entry.value)) return true;
        if (++tried === RUNS_TRIED) break;
      }
    } catch {
      // The episode format reports a file that cannot be read.
    }
    return false;
  },
  read,
};
