import path from "node:path";
import type { Workspace } from "./workspace";

export async function checkLint({ python }: Workspace): Promise<string> {
  const config = path.resolve("recipes/pyproject.toml");
  const folder = path.resolve("recipes");
  await python("-m", "ruff", "check", "--config", config, folder);
  await python("-m", "ruff", "format", "--diff", "--config", config, folder);
  await python("-m", "mypy", "--config-file", config, folder);
  return "ruff and mypy --strict find nothing.";
}
