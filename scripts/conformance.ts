// Usage: tsx scripts/conformance.ts LOGS_FOLDER CASES_FOLDER
// Imports real run logs with the built CLI, and checks its tables against the numbers in the folder's
// expected.json and expected-more.json. Then does the same for the small cases in conformance/cases.ts.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import pLimit from "p-limit";
import { messageOf } from "@/lib/system/errors";
import { askedSetsSchema, checkAsks } from "./conformance/asks";
import { CASES } from "./conformance/cases";
import { runnerIn, type Check, type Run } from "./conformance/check";
import { checkSet, expectedSchema } from "./conformance/check-set";
import { checkFlips, FLIPS_SET } from "./conformance/flips";
import { checkProposed, PROPOSED_SETS } from "./conformance/proposed";
import { PUBLISHED } from "./conformance/published";

const [logs, cases] = process.argv.slice(2);
if (logs === undefined || cases === undefined) {
  console.error("Name the folder that holds the logs and their expected.json, and the folder of cases.");
  process.exit(2);
}

const read = (file: string): unknown => JSON.parse(readFileSync(path.join(logs, file), "utf8"));
const listed = { ...expectedSchema.parse(read("expected.json")), ...PUBLISHED };
const asked = askedSetsSchema.parse(read("expected-more.json"));
const sets: [name: string, folder: string, checkAll: (run: Run) => Promise<Check[]>][] = [];
for (const [name, set] of Object.entries(listed)) sets.push([name, logs, (run) => checkSet(set, run)]);
for (const [name, set] of Object.entries(asked)) sets.push([`${name}, asked`, logs, (run) => checkAsks(set, run)]);
for (const name of PROPOSED_SETS) {
  sets.push([`${name}, proposed`, logs, (run) => checkProposed(name, asked[name]!, run)]);
}
sets.push([`${FLIPS_SET}, flipped checks`, logs, (run) => checkFlips(asked[FLIPS_SET]!, run)]);
for (const [name, set] of Object.entries(CASES)) sets.push([`${name}, a case`, cases, (run) => checkAsks(set, run)]);
const scratch = mkdtempSync(path.join(tmpdir(), "skillalign-conformance-"));

const checks = await pLimit(availableParallelism()).map(sets, async ([name, folder, checkAll], index) => {
  const own = await checkAll(runnerIn(folder, path.join(scratch, `${index}.db`))).catch((error: unknown): Check[] => [
    { name: "runs", failure: messageOf(error) },
  ]);
  const failures = own.filter(({ failure }) => failure !== null);
  console.log(`${failures.length === 0 ? "ok  " : "FAIL"} ${name}: ${own.length - failures.length} of ${own.length}`);
  for (const check of failures) console.log(`       ${check.name}: ${check.failure}`);
  return own;
});
rmSync(scratch, { recursive: true });

const failed = checks.flat().filter(({ failure }) => failure !== null).length;
console.log(`${checks.flat().length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
