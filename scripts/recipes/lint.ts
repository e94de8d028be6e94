import path from "node:path";
import type { Workspace } from "./workspace";

export async function checkLint({ python }: Workspace): Promise<string> {
  const config = path.resolve("recipes/pyproject.toml");
  const folders = ["recipes", "scripts/recipes"].map((folder) => path.resolve(folder));
  await python("-m", "ruff", "check", "--config", config, ...folders);
  await python("-m", "ruff", "format", "--diff", "--config", config, ...folders);
  await python("-m", "mypy", "--config-file", config, ...folders);
  return "ruff and mypy --strict find nothing.";
}
