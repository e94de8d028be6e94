// The tests behind a trial's reward, as Harbor's and BenchFlow's verifiers report them. Of a traceback only the error is kept.
// A test that errored has failed, and a skipped one is no check. Without `-v` or `-rA` pytest names only the failures,
// so such output gives no checks.
import path from "node:path";
import { z } from "zod";
import { causeOf, readJson } from "@/lib/import/files/json";
import { linesOf } from "@/lib/import/files/json-pieces";
import { textChunks } from "@/lib/import/files/text";
import type { Check } from "@/lib/study/episode";
import { label, validated, warning } from "../harness-log";
import type { LogEntry } from "../importer";
import type { TrialFiles } from "../trial-files";
import { checkOf, errorLines, PytestOutput, testName } from "./pytest";

const verdict = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.enum(["passed", "failed", "error", "skipped", "pending", "other"]));
const ctrf = z.object({
  results: z.object({
    tests: z.array(z.object({ name: z.string(), status: verdict, message: label, trace: label })),
  }),
});

async function readCtrf(file: string): Promise<Check[]> {
  return validated(ctrf, await readJson(file))
    .results.tests.filter(({ status }) => ["passed", "failed", "error"].includes(status))
    .map(({ name, status, message, trace }) =>
      status === "passed"
        ? checkOf(testName(name), true)
        : checkOf(testName(name), false, errorLines(trace ?? "") || (message ?? trace)),
    );
}

async function readPytest(file: string): Promise<Check[]> {
  const output = new PytestOutput();
  for await (const lines of linesOf(textChunks(file))) for (const { text } of lines) output.read(text ?? "");
  return output.checks();
}

const SOURCES = Object.entries({ "ctrf.json": readCtrf, "test-stdout.txt": readPytest });

/** The checks in `base/verifier`. A report that cannot be read is a warning, unless the next one stands in for it. */
export async function readVerifier(files: TrialFiles, base: string): Promise<Check[]> {
  const faults: LogEntry[] = [];
  for (const [name, read] of SOURCES) {
    const file = files.at(path.join(base, "verifier", name));
    try {
      const checks = file ? await read(file) : [];
      if (checks.length > 0) return checks;
    } catch (error) {
      faults.push(warning(`${causeOf(error)}; the episode is kept without its checks`, file));
    }
  }
  faults.forEach(files.warn);
  return [];
}
