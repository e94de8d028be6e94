// Runs the built CLI and the recipes against real models and simulators.
// SKILLALIGN_PYTHON=ENV/bin/python tsx scripts/check-real.ts [CHECK...]
// That Python needs PyTorch and recipes/tests/requirements.txt, and llama.cpp's programs beside it:
//   micromamba create -p ENV -c conda-forge python=3.11 pip pytorch-cpu llama.cpp
//   ENV/bin/pip install -r recipes/tests/requirements.txt
// It downloads 360 MB of models, and exits 77 if it cannot.
import { messageOf } from "@/lib/system/errors";
import { checkAlfWorld } from "./real/alfworld";
import { checkLint } from "./real/lint";
import { checkLora } from "./real/lora";
import { checkScienceWorld } from "./real/scienceworld";
import { SERVED_CHECKS } from "./real/served";
import { newWorkspace, Skipped, SKIPPED, type Check } from "./real/workspace";

const CHECKS: Record<string, Check> = {
  lint: checkLint,
  scienceworld: checkScienceWorld,
  alfworld: checkAlfWorld,
  lora: checkLora,
  ...SERVED_CHECKS,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (names.some((name) => !Object.hasOwn(CHECKS, name))) {
  throw new Error(`Name none or some of: ${Object.keys(CHECKS).join(", ")}.`);
}
// A signal's default action skips the listeners that stop the servers.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));

const counts = { passed: 0, failed: 0, skipped: 0 };
for (const name of names) {
  const started = performance.now();
  try {
    const found = await CHECKS[name]!(await newWorkspace());
    console.log(`${name} passed in ${Math.round((performance.now() - started) / 1000)} s: ${found}`);
    counts.passed++;
  } catch (error) {
    console.log(`${name} ${error instanceof Skipped ? "SKIPPED, not passed" : "FAILED"}: ${messageOf(error)}`);
    counts[error instanceof Skipped ? "skipped" : "failed"]++;
  }
}
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = counts.failed > 0 ? 1 : counts.skipped > 0 ? SKIPPED : 0;
