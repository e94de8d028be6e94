import { cpSync } from "node:fs";
import path from "node:path";
import { showMs, timeCli } from "./measure";
import type { BenchStudy } from "./studies";

function commandsFor({ block, task }: BenchStudy, out: string): [string, string[]][] {
  const whole = (command: string, ...more: string[]): [string, string[]] => [command, [...command.split(" "), ...more]];
  return [
    ...["results", "transfer", "policy", "labels", "findings", "behaviours", "checks"].map((table) =>
      whole(`table ${table}`),
    ),
    whole("diff", task, ...block),
    whole("search", "kettle"),
    ...["cost", "transfer", "labels"].map((figure) => whole(`figure ${figure}`, ...block, "-o", `${out}/figure.pdf`)),
    whole("paper", "--all", "-o", `${out}/paper`),
    whole("report", "-o", `${out}/report.html`),
    ...["episodes", "experiment", "sft", "dpo", "notes"].map((kind) =>
      whole(`export ${kind}`, "-o", `${out}/export.jsonl`),
    ),
    whole("policy train", "--name", "bench"),
  ];
}

export async function* commandRows(scratch: string, studies: BenchStudy[]): AsyncGenerator<string[]> {
  yield ["Command", ...studies.map((each) => each.title)];
  const lists = studies.map((each) => commandsFor(each, path.join(scratch, "out")));
  for (const [index, [name]] of lists[0]!.entries()) {
    const cells: string[] = [];
    for (const [column, list] of lists.entries()) {
      cells.push(showMs((await timeCli(...list[index]![1], "--db", studies[column]!.db)).ms));
    }
    yield [`\`${name}\``, ...cells];
  }
}

const LIBRARY_SIZE = 2000;

/** The commands that read no study. */
export async function* standaloneRows(scratch: string): AsyncGenerator<string[]> {
  yield ["Command", "Input", "Time"];
  const [example, library] = [path.join(scratch, "example"), path.join(scratch, "library")];
  const row = async (input: string, command: string, ...more: string[]): Promise<string[]> => [
    `\`${command}\``,
    input,
    showMs((await timeCli(...command.split(" "), ...more)).ms),
  ];
  yield await row("", "--help");
  yield await row("15,048 episodes", "demo --no-serve", "--db", path.join(scratch, "new-demo", "a.db"));
  await timeCli("demo", "example", example);
  yield await row("The example's skills", "cards", `${example}/skills`, "-o", `${example}/cards.jsonl`);
  yield await row("The example's plan", "run", `${example}/plan.yaml`);
  for (let copy = 0; copy < LIBRARY_SIZE; copy++) {
    cpSync(`${example}/skills/heat-food`, `${library}/skill-${copy}`, { recursive: true });
  }
  yield await row("2,000 skills", "cards", library, "-o", `${library}.jsonl`);
  yield await row("2,000 skills in full", "render", "--cards", `${library}.jsonl`, "--interface", "full");
}
