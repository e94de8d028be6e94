// Runs the built CLI against small real models behind llama.cpp's server. Exits 77 if a model cannot be downloaded.
// SKILLALIGN_PYTHON=ENV/bin/python npx tsx scripts/check-real-model.ts [CHECK...]
// That Python needs the packages that recipes/to_gguf.py names, and llama.cpp's programs beside it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { messageOf } from "@/lib/system/errors";
import { CHECKS } from "./real-model/checks";
import { SKIPPED, startServers, Unavailable } from "./real-model/servers";
import { workspace } from "./real-model/workspace";

const python = process.env.SKILLALIGN_PYTHON;
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (!python || names.some((name) => !Object.hasOwn(CHECKS, name))) {
  console.error(`Set SKILLALIGN_PYTHON, and name none or some of: ${Object.keys(CHECKS).join(", ")}.`);
  process.exit(2);
}

const root = mkdtempSync(path.join(tmpdir(), "skillalign-real-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
// A signal's default action skips the listeners that stop the servers.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

const endpoints = await startServers(python, root).catch((error: unknown) => {
  if (!(error instanceof Unavailable)) throw error;
  console.log(`SKIPPED: nothing was checked against a real model.\n${error.message}`);
  process.exit(SKIPPED);
});
for (const name of names) {
  const started = performance.now();
  try {
    const found = await CHECKS[name]!(workspace(path.join(root, name)), endpoints);
    console.log(`${name}: ${found} (${Math.round((performance.now() - started) / 1000)} s)`);
  } catch (error) {
    console.log(`${name}: FAILED\n${messageOf(error)}`);
    process.exitCode = 1;
  }
}
