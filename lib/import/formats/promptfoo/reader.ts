// promptfoo's results, as `eval -o` writes them in JSON or JSON Lines: one episode for each test, prompt, provider and
// repeat. The rendered prompts, the configuration, and the scores and tokens of single assertions are not kept.
// A task is named by its test's description; its `vars` stand in for a missing one, and are added to a shared one.
import { headOf } from "@/lib/import/files/head";
import { readRecords, type RecordEntry } from "@/lib/import/files/records";
import type { Check } from "@/lib/study/episode";
import { listAt } from "../../shapes/records";
import { counted, validated } from "../harness-log";
import { restFrom } from "../harness-scalars";
import type { Candidate, Importer } from "../importer";
import { described, opensWith, uuidOf, type Described } from "../results-file";
import { backendOf, Names, promptOf, shortened, textOf, varsOf } from "./names";
import { rowSchema, type Graded, type Row } from "./row";

/** A tool such as `jq -S` may have put the keys in another order. */
const DOCUMENT = /^\s*\{\s*"evalId"\s*:|"results"\s*:\s*\{\s*"(?:version|timestamp|prompts|results|stats)"\s*:/;
/** The `failureReason` of a test that could not be run, unlike one that failed an assertion. */
const ERRORED = 2;

async function* rowsOf(candidate: Candidate): AsyncGenerator<RecordEntry> {
  const { path: file, growing } = candidate;
  yield* DOCUMENT.test(await headOf(candidate))
    ? listAt(file, "results.results", growing)
    : readRecords(file, { growing });
}

function checkOf({ pass, reason, assertion }: Graded): Check {
  const value = assertion?.value === undefined || assertion.value === null ? "" : `: ${textOf(assertion.value)}`;
  const name = assertion ? (assertion.metric ? `${assertion.metric}, ` : "") + assertion.type + value : "assert-set";
  return { name: shortened(name), passed: pass, ...(reason && { evidence: reason }) };
}

function checksOf({ gradingResult }: Row): Check[] {
  const results = gradingResult?.componentResults ?? (gradingResult?.assertion ? [gradingResult] : []);
  return results.flatMap((result) => (result ? checkOf(result) : []));
}

function describe(native: Record<string, unknown>, names: Names): Described {
  const row = validated(rowSchema, native);
  const { response, failureReason, error } = row;
  const errored = typeof failureReason === "number" ? failureReason === ERRORED : Boolean(error) && !row.gradingResult;
  const [tokens, variant] = [response?.tokenUsage, names.variantOf(row)];
  const named = names.interfaceOf(row);
  const prompt = named === undefined ? promptOf(row) : undefined;
  return {
    native,
    id: uuidOf(native.id),
    settings: { ...(variant !== null && { variant }), ...(prompt !== undefined && { prompt }) },
    rest: restFrom({ scores: row.namedScores, metadata: row.testCase.metadata, cached: response?.cached || undefined }),
    fields: {
      task_id: names.taskOf(row),
      task: varsOf(row, ": ", "\n") || row.testCase.description,
      interface: named,
      backend: backendOf(row),
      // No assertion ran after an error, so its `success` of false is no grade.
      reward: errored ? null : row.success,
      error: errored ? error || "The test could not be run" : null,
      metrics: errored ? {} : { score: row.score },
      checks: checksOf(row),
      output: response?.output,
      input_tokens: counted(tokens?.prompt),
      output_tokens: counted(tokens?.completion),
      cost_usd: counted(row.cost),
      // A reply from the cache shows nothing about the model's speed.
      duration_s: response?.cached || typeof row.latencyMs !== "number" ? null : row.latencyMs / 1000,
    },
  };
}

export const promptfooImporter: Importer = {
  format: "promptfoo",
  looksFor: "promptfoo results (.json or .jsonl)",
  async recognises(candidate) {
    const head = await headOf(candidate);
    if (!DOCUMENT.test(head) && !head.includes('"promptIdx"')) return false;
    return opensWith(["success", "testCase", "promptIdx"], rowsOf(candidate));
  },
  async *read(candidate) {
    const names = new Names();
    for await (const entry of rowsOf(candidate)) {
      const row = entry.kind === "record" ? rowSchema.safeParse(entry.value).data : undefined;
      if (row) names.see(row);
    }
    yield* described(candidate.path, rowsOf(candidate), (native) => describe(native, names));
  },
};
