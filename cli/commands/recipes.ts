import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { UserError } from "@/lib/system/errors";
import { packageFile } from "@/lib/system/package-root";
import { say } from "../terminal";

export function recipesCommand(): Command {
  return new Command("recipes")
    .description("copy out Python programs for ScienceWorld, ALFWorld and training a policy with LoRA")
    .argument("<dir>", "a folder that does not exist yet")
    .action((folder: string) => {
      if (existsSync(folder)) throw new UserError(`${folder} already exists. Name a new folder.`);
      // A checkout also holds Python's caches.
      const files = readdirSync(packageFile("recipes")).filter((file) => /\.(?:py|txt)$/.test(file));
      mkdirSync(folder, { recursive: true });
      for (const file of files) copyFileSync(packageFile("recipes", file), path.join(folder, file));
      say(`Copied the recipes to ${folder}. Each of these explains itself with --help:`);
      say("  scienceworld_env.py  alfworld_env.py  lora_train.py  lora_predict.py");
    });
}
