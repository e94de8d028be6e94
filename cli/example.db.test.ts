// The shipped study of a real model. Its README's numbers were counted from the raw log by a separate program.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "@/lib/testing/database";
import { BUILT_CLI } from "@/lib/testing/server";

type Row = Record<string, number> & { interface: string };

test("the SmolLM2 example gives the numbers in its README", () => {
  const cwd = tempFolder();
  const skillalign = (line: string): string =>
    execFileSync(process.execPath, [BUILT_CLI, "--db", "example.db", ...line.split(" ")], {
      cwd,
      stdio: "pipe",
    }).toString();
  const table = (line: string) => JSON.parse(skillalign(`table ${line} --format json`)) as Row[];
  const read = (name: string) => readFileSync(path.join(cwd, "smollm2-1.7b", name), "utf8");
  skillalign("demo example smollm2-1.7b");
  skillalign("import smollm2-1.7b/runs");

  const transfer = table("transfer");
  const cut = read("runs/episodes.jsonl")
    .split("\n")
    .filter((line) => line.includes("OutputTokenExceededError"));
  const found = table("results").map(({ interface: name, reward, input_tokens }) => {
    const { helped = "", hurt = "", p_holm } = transfer.find((row) => row.interface === name) ?? ({} as Partial<Row>);
    const cutOff = cut.filter((line) => line.includes(`"interface":"${name}"`)).length;
    return [name, Math.round(reward! * 60), helped, hurt, p_holm?.toFixed(3), Math.round(input_tokens!), cutOff].join();
  });
  const stated = read("README.md")
    .match(/^\| [a-z].*/gm)!
    .map((line) => line.replaceAll(" ", "").split("|").slice(1, -1).join());
  expect(found).toEqual(stated);
});
