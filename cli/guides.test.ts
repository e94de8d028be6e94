// Runs the examples of the guides and of the shipped skill, as they are written.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { writeFiles } from "@/lib/testing/files";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { BUILT_CLI } from "@/lib/testing/server";
import { files } from "@/package.json";

const SKILL = "skills/skillalign/SKILL.md";
const run = promisify(execFile);

function blocksOf(file: string, language: string): string[] {
  return readFileSync(file, "utf8").match(new RegExp(`(?<=\`\`\`${language}\n)[^\`]+`, "g")) ?? [];
}

function newFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "skillalign-guide-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function skillalign(cwd: string, words: string[]): Promise<string> {
  const env = { ...process.env, SKILLALIGN_DB: undefined };
  const { stdout, stderr } = await run(process.execPath, [BUILT_CLI, ...words], { cwd, env });
  return stdout + stderr;
}

/** What each `sh` line of a page prints, by its command. Each must exit with 0. */
async function follow(
  file: string,
  cwd: string,
  filled: Record<string, string[]> = {},
): Promise<Record<string, string>> {
  const said: Record<string, string> = {};
  for (const line of blocksOf(file, "sh").flatMap((block) => block.trim().split("\n"))) {
    const [program, ...words] = line.replace(/#.*/, "").trim().split(" ");
    expect(program).toBe("skillalign");
    said[words.slice(0, 2).join(" ")] = await skillalign(
      cwd,
      words.flatMap((word) => filled[word] ?? word),
    );
  }
  return said;
}

test("the researchers' guide goes from logs to a paper and a policy", async () => {
  const said = await follow("docs/researchers.md", newFolder());
  expect(said["table transfer"]).toMatch(/full .*\+33\.3 .*better/);
  expect(said["table hurt"]).toContain("version-bump-03");
  expect(said["paper"]).toContain("macros.tex");
  expect(said["table policy"]).toMatch(/ dpo +60 /);
});

test("the authors' guide tests an edit against the last commit", async () => {
  const guide = "docs/skill-authors.md";
  const llm = await startMockLlm({
    chat(messages) {
      const asked = JSON.stringify(messages);
      return !asked.includes("year first") ? "4/3/31" : asked.includes("March") ? "2031-03-04" : "2030-05-09";
    },
  });
  onTestFinished(() => llm.close());
  const cwd = newFolder();
  const skill = (text: string): string => `---\nname: my-skill\ndescription: Writes dates.\n---\n\n${text}\n`;
  writeFiles(cwd, {
    "plan.yaml": blocksOf(guide, "yaml")[0]!.replace("http://localhost:8000/v1", llm.baseUrl),
    "tasks.jsonl": blocksOf(guide, "jsonl")[0],
    "my-skill/SKILL.md": skill("Use digits."),
  });
  const commit = "-c user.name=Ann -c user.email=ann@example.com -c commit.gpgsign=false commit -m First";
  for (const line of ["init", "add .", commit]) await run("git", line.split(" "), { cwd });
  writeFiles(cwd, { "my-skill/SKILL.md": skill("Put the year first.") });

  const said = await follow(guide, cwd);
  expect(said["gate --compare"]).toContain("+100.0");
  expect(said["table checks"]).toMatch(/contains 2031-03-04 +new +3 +3/);
  expect(said["diff launch"]).toContain("4/3/31");
});

test("the offline run works", async () => {
  expect((await follow("docs/running.md", newFolder()))["import household/runs"]).toContain("40 episodes");
});

test("the skill's commands answer its question", async () => {
  const cwd = newFolder();
  await skillalign(cwd, ["demo", "example", "smollm2-1.7b"]);
  const filled = { LOGS: ["smollm2-1.7b/runs"], FILTERS: ["--where", "interface=full"], TASK: ["version-bump-03"] };
  const said = await follow(SKILL, cwd, filled);
  expect(said["table transfer"]).toMatch(/full .*better/);
  expect(said["table hurt"]).toContain("version-bump-03");
});

test("the skill is shipped, and fits the Agent Skills specification", () => {
  expect(files).toContain("skills");
  expect(parse(readFileSync(SKILL, "utf8").split("---\n")[1]!)).toEqual({
    name: path.basename(path.dirname(SKILL)),
    description: expect.stringMatching(/^.{1,1024}$/),
    license: "MIT",
    compatibility: expect.stringMatching(/^.{1,500}$/),
  });
});
