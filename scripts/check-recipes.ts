// Runs the Python recipes as a user would. SKILLALIGN_PYTHON names a Python with scripts/recipes/requirements.txt.
// Usage: tsx scripts/check-recipes.ts [STEP...]. It exits 77 if a step had to be skipped and no other failed.
import { checkAlfWorld } from "./recipes/alfworld";
import { checkLint } from "./recipes/lint";
import { checkLora } from "./recipes/lora";
import { checkScienceWorld } from "./recipes/scienceworld";
import { inWorkspace, Skipped, SKIPPED, type Workspace } from "./recipes/workspace";

const STEPS: Record<string, (workspace: Workspace) => Promise<string>> = {
  lint: checkLint,
  scienceworld: checkScienceWorld,
  alfworld: checkAlfWorld,
  lora: checkLora,
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(STEPS)) {
  const step = STEPS[name];
  if (!step) throw new Error(`There is no step "${name}". Choose from: ${Object.keys(STEPS).join(", ")}`);
  const started = Date.now();
  try {
    const found = await inWorkspace(step);
    console.log(`${name} passed in ${Math.round((Date.now() - started) / 1000)} s: ${found}`);
  } catch (error) {
    if (!(error instanceof Skipped)) throw error;
    console.log(`${name} SKIPPED, not passed: ${error.message}`);
    process.exitCode = SKIPPED;
  }
}
