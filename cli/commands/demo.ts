import { cpSync, existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { Command } from "commander";
import { messageOf, UserError } from "@/lib/system/errors";
import { packageFile } from "@/lib/system/package-root";
import { targetOf } from "../options";
import { addServeOptions, serve } from "../serve";
import { print, say } from "../terminal";

function agentCommand(): Command {
  return new Command("agent")
    .description("play one episode as the demo's scripted agent: an agent command for trying out `run`")
    .action(async () => {
      const { answerRequest } = await import("@/lib/demo/answer");
      const request = await json(process.stdin).catch(() => {
        throw new UserError("The scripted agent expects one request as JSON on stdin, as `skillalign run` sends it.");
      });
      print(JSON.stringify(answerRequest(request)));
    });
}

function environmentCommand(): Command {
  return new Command("environment")
    .description("be the demo's house, over lines of JSON: an environment for trying out `run`")
    .action(async () => {
      const reply = (await import("@/lib/demo/environment")).houseEnvironment();
      for await (const line of createInterface(process.stdin)) {
        try {
          print(JSON.stringify(reply(JSON.parse(line))));
        } catch (error) {
          print(JSON.stringify({ error: messageOf(error) }));
        }
      }
    });
}

function exampleCommand(): Command {
  return new Command("example")
    .description("copy out a few skills, tasks and a plan on which to try `cards` and `run`")
    .argument("<dir>", "a folder that does not exist yet; smollm2-1.7b gets a finished study of that model")
    .action((folder: string) => {
      if (existsSync(folder)) throw new UserError(`${folder} already exists. Name a new folder.`);
      const name = readdirSync(packageFile("examples")).find((each) => each === path.basename(folder)) ?? "household";
      cpSync(packageFile("examples", name), folder, { recursive: true });
      say(`Copied the example to ${folder}. In it, run:`);
      say("  skillalign run plan.yaml\n  skillalign view runs cards.jsonl");
    });
}

async function importStudy(command: Command): Promise<string> {
  const [{ importDemo }, summary] = await Promise.all([import("@/lib/actions/demo"), import("../import-summary")]);
  const { db, experiment } = targetOf(command);
  const { seed } = command.opts<{ seed?: string }>();
  say("Preparing a simulated study. None of its numbers come from a real model.");
  const report = await importDemo({ location: db, experiment, seed }, summary.importProgress());
  summary.sayOutcome(report);
  return report.experiment;
}

export function demoCommand(): Command {
  return addServeOptions(new Command("demo").description("serve the dashboard on a simulated study"))
    .option("--seed <number>", "simulate another study (default: 1)")
    .option("--no-serve", "import the study and stop")
    .addCommand(agentCommand())
    .addCommand(environmentCommand())
    .addCommand(exampleCommand())
    .action(async (options: { serve: boolean }, command: Command) => {
      await (options.serve ? serve(command, () => importStudy(command)) : importStudy(command));
    });
}
