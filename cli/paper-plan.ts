import { existsSync } from "node:fs";
import type { Command } from "commander";
import { CONFIG_NAME } from "@/lib/import/labels/config";
import type { Experiment } from "@/lib/views/experiment/open";
import { readPaperPlan, type PaperPlan } from "@/lib/views/figures/paper-plan";
import { experimentOf } from "./options";

/** What `--config`, or else this folder's skillalign.yaml, says about the paper, and the experiment that it is about. */
export async function paperPlanOf(command: Command): Promise<{ plan: PaperPlan; experiment: Experiment }> {
  const { config } = command.opts<{ config?: string }>();
  const plan = await readPaperPlan(config ?? (existsSync(CONFIG_NAME) ? CONFIG_NAME : null));
  return { plan, experiment: await experimentOf(command, plan.experiment) };
}
