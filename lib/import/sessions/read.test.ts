import { appendFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonLines } from "@/lib/system/json-lines";
import { tempFolder } from "@/lib/testing/database";
import type { Json } from "@/lib/testing/log-parts";
import { findLoops, isSkillLoad } from "@/lib/trajectory/markers";
import { readSessions, SessionError } from "./read";
import * as sample from "./sample";
import { claudeReply, claudeSession, claudeUser, codexCount, codexItem, codexSays, codexSession } from "./sample";

const SCRIPT = { prompt: "Sort the ledger.", moves: [{ command: "ls", output: "ledger.csv" }], answer: "Sorted." };
const PROMPTED = { prompt: "Sort the ledger.", moves: [] };
const readSession = (file: string) => readSessions([file]);
const readText = (content: unknown, name = "a.jsonl") => readSession(`${tempFolder({ [name]: content })}/${name}`);
async function read(...files: Json[][]) {
  const folder = tempFolder({ ...files.map(jsonLines) });
  return (await readSessions(files.map((_, index) => `${folder}/${index}`)))!;
}

const word = fc.stringMatching(/^[a-zé"\\{}<😀]{1,8}$/u);
const script = fc.record({
  prompt: word,
  answer: word,
  moves: fc.array(fc.record({ thought: word, command: word, output: word, code: fc.nat(2) }), { minLength: 1 }),
});
const WRITERS: [string, (script: sample.Script) => Json[], string][] = [
  ["Codex", codexSession, "exec_command cmd="],
  ["codex exec", sample.codexExecOutput, "exec_command cmd="],
  ["Claude Code", claudeSession, "Bash command="],
  ["SWE-agent", (given) => [sample.sweAgentTraj(given)], ""],
];

describe.each(WRITERS)("%s", (_name, write, call) => {
  test("a written session reads back as its steps, tokens and answer", async () => {
    const file = `${tempFolder()}/a.jsonl`;
    const property = fc.asyncProperty(script, async (given) => {
      writeFileSync(file, jsonLines(write(given)));
      const steps = given.moves.map(({ thought, command, output, code }) => ({
        thought,
        action: call + command,
        observation: code && call ? `Exit code ${code}\n${output}` : output,
        tool: call.split(" ")[0] || undefined,
        failed: (call !== "" && code > 0) || undefined,
      }));
      const session = (await readSession(file))!;
      expect(session.steps).toEqual(call ? [...steps, { thought: given.answer, action: "" }] : steps);
      expect(session).toMatchObject({ output: given.answer, error: null, silent: false });
      expect(session.usage).toMatchObject({ input: 1000 * (steps.length + 1), output: 10 * (steps.length + 1) });
    });
    await fc.assert(property, { seed: 3, numRuns: 40 });
  });

  test("reads the same however the file was saved", async () => {
    const lines = write(SCRIPT);
    const text = jsonLines(lines);
    const saved = await Promise.all([
      readText(`\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`),
      readText(Buffer.from(`\uFEFF${text}`, "utf16le")),
      readText(`[warn] no terminal\n${text}bye\n`, "a.txt"),
      readText(gzipSync(text), "a.jsonl.gz"),
      readText(lines, "a.json"),
    ]);
    expect(saved).toEqual(Array(5).fill(await read(lines)));
  });

  test("a file that is cut, reordered or given wrong values is read or refused, and crashes nothing", async () => {
    const file = `${tempFolder()}/a.jsonl`;
    const changes = fc.tuple(
      fc.shuffledSubarray(write(SCRIPT)),
      fc.nat(120),
      fc.jsonValue({ maxDepth: 2 }),
      fc.nat(60),
    );
    const property = fc.asyncProperty(changes, async ([lines, place, value, cut]) => {
      let at = 0;
      const text = lines.map((line) => JSON.stringify(line, (_, own) => (at++ === place ? value : own))).join("\n");
      writeFileSync(file, text.slice(0, cut < 30 ? undefined : -cut));
      const result = await readSession(file).catch((error) => error);
      if (result instanceof SessionError) {
        expect(result.message).toMatch(/^line \d+: (?:not valid JSON|trajectory must)/);
      } else expect(result?.steps.every((step: Json) => typeof step.action === "string") ?? true).toBe(true);
    });
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

test.each(["", "plain words", "task_id,reward\na,1\n", '{"task_id": "a", "type": "result"}', "[1, 2]", "{broken"])(
  "%j is no session",
  async (text) => expect(await readText(text)).toBeNull(),
);

test("half a last line is what a stopped agent leaves, and damage elsewhere refuses the session", async () => {
  const text = jsonLines(codexSession(SCRIPT));
  expect((await readText(`${text}{"type": "resp`))!.steps).toHaveLength(2);
  expect((await readText(`${jsonLines(codexSession(PROMPTED))}{"type": "resp`))!.silent).toBe(false);
  await expect(readText(`${text}{"type": "resp\n${text}`)).rejects.toThrow(/^line 15: not valid JSON/);
  await expect(readText('{\n"trajectory": [', "a.traj")).rejects.toThrow(/^line 1: not valid JSON/);
});

test("images cost nothing, and steps past the limit are refused", async () => {
  const file = `${tempFolder({ "a.jsonl": jsonLines(claudeSession(SCRIPT)) })}/a.jsonl`;
  const append = (part: Json) => {
    const line = jsonLines([claudeUser([{ type: "tool_result", tool_use_id: "main-0", content: [part] }])]);
    for (let count = 0; count < 9; count++) appendFileSync(file, line);
  };
  append({ type: "image", source: { type: "base64", data: "A".repeat(8e6) } });
  expect((await readSession(file))!.steps[0]!.observation).toBe(`ledger.csv${"\n\n[image]".repeat(9)}`);
  append({ type: "text", text: " ".repeat(8e6) });
  await expect(readSession(file)).rejects.toThrow("its steps are past the limit of 64 MB");
});

describe("Codex", () => {
  test("the list of skills is text that the agent saw, and is neither the task nor a load", async () => {
    const own = "- ledgers: Sorts: by date. (file: /skills/ledgers/SKILL.md)";
    const list = `### Available skills\n- maker: Makes skills. (file: /skills/.system/maker/SKILL.md)\n${own}\n### How`;
    const lines = codexSession(SCRIPT).toSpliced(2, 0, codexSays("user", `# AGENTS.md instructions for /\n${list}`));
    const session = await read(lines);
    expect(session).toMatchObject({ prompt: SCRIPT.prompt, model: "m-1", offered: { names: ["ledgers"], text: own } });
    expect(session.steps.some(isSkillLoad)).toBe(false);
  });

  test("chunk ids and times do not hide a loop", async () => {
    const { steps } = await read(codexSession({ ...SCRIPT, moves: Array(3).fill(SCRIPT.moves[0]) }));
    expect(findLoops(steps)).toEqual([{ first: 1, last: 3, period: 1, times: 3 }]);
  });

  test("a patch is a step, and a reply's reasoning and words are its thought", async () => {
    const output = JSON.stringify({ output: "no such file", metadata: { exit_code: 1 } });
    const { steps } = await read([
      codexItem({ type: "reasoning", summary: [{ type: "summary_text", text: "Plan." }] }),
      codexSays("assistant", "Action: patch it."),
      codexItem({ type: "custom_tool_call", name: "apply_patch", input: "*** Begin\n+x", call_id: "p" }),
      codexItem({ type: "custom_tool_call_output", call_id: "p", output }),
    ]);
    expect(steps).toEqual([
      {
        thought: "Plan.\n\nAction: patch it.",
        action: "apply_patch *** Begin\n+x",
        tool: "apply_patch",
        observation: "Exit code 1\nno such file",
        failed: true,
      },
    ]);
  });

  test("a subagent adds its own tokens, and neither its steps nor its copy of the history", async () => {
    const child = [
      ...codexSession(SCRIPT, { id: "child", source: { subagent: {} }, subagent_history_start_ordinal: 14 }),
      codexSays("assistant", "Helped."),
      codexCount(3),
    ].map((line, ordinal) => ({ ...line, ordinal }));
    const session = await read(child, codexSession(SCRIPT));
    expect([session.steps.length, session.output, session.usage.input]).toEqual([2, "Sorted.", 3000]);
  });

  test("counts that start again are added, and a session without a reply is silent", async () => {
    expect((await read([...codexSession(SCRIPT), codexCount(1)])).usage.input).toBe(3000);
    expect(await read(codexSession(PROMPTED))).toMatchObject({ silent: true, steps: [], usage: { input: null } });
  });
});

describe("Claude Code", () => {
  const helper = claudeSession({ ...SCRIPT, prompt: "Look around.", answer: "Seen." }, "side", { isSidechain: true });

  test("a subagent's tokens count and its steps do not, in the same file or in its own", async () => {
    const main = claudeSession(SCRIPT);
    for (const session of [await read([...helper, ...main]), await read(helper, main)]) {
      expect(session).toMatchObject({ prompt: SCRIPT.prompt, output: "Sorted.", usage: { input: 4000, cached: 2400 } });
      expect(session.steps).toHaveLength(2);
    }
    expect(await read(helper)).toMatchObject({ prompt: "Look around.", output: "Seen." });
  });

  test("replayed lines, repeated parts of a reply and a compaction's summary change nothing", async () => {
    const lines = claudeSession(SCRIPT);
    const summary = claudeUser("So far: listed the files.", { isCompactSummary: true });
    const noisy = lines.toSpliced(3, 0, summary, ...lines.slice(0, 3), { ...lines[1], uuid: "again" });
    expect(await read(noisy, lines)).toEqual(await read(lines));
  });

  test("a skill's text is what its load returned, and notes before the prompt are not the task", async () => {
    const { steps, prompt } = await read([
      claudeUser("Sort it."),
      claudeUser("A reminder.", { isMeta: true }),
      claudeReply("r", { type: "tool_use", id: "s", name: "Skill", input: { skill: "ledgers" } }),
      claudeUser([{ type: "tool_result", tool_use_id: "s", content: "Launching" }]),
      claudeUser([{ type: "text", text: "Sort by date." }], { isMeta: true }),
    ]);
    expect([prompt, steps.map(isSkillLoad), steps[0]!.observation]).toEqual([
      "Sort it.",
      [true],
      "Launching\n\nSort by date.",
    ]);
  });

  test("printed output has its totals only in the result, where those by model include subagents", async () => {
    const printed = claudeSession(SCRIPT, "main", { session_id: "s" });
    expect((await read(printed)).usage).toEqual({ input: 2000, output: null, cached: 1200, cost: null });
    const modelUsage = {
      large: { inputTokens: 200, cacheReadInputTokens: 1200, cacheCreationInputTokens: 600, outputTokens: 90 },
      small: { inputTokens: 50, outputTokens: 5 },
    };
    const result = { type: "result", is_error: false, total_cost_usd: 0.5, usage: { output_tokens: 90 }, modelUsage };
    expect((await read([...printed, result])).usage).toEqual({ input: 2050, output: 95, cached: 1200, cost: 0.5 });
  });

  test("a provider's error is no reply, and a later reply overcomes it", async () => {
    const refused = claudeReply("e", { type: "text", text: "API Error: 529 Overloaded" }, { isApiErrorMessage: true });
    const lines = [claudeUser("Go."), refused];
    expect(await read(lines)).toMatchObject({ steps: [], silent: true, error: "API Error: 529 Overloaded" });
    expect(await read([...lines, claudeReply("r", { type: "text", text: "Gone." })])).toMatchObject({ error: null });
  });
});

test.each([
  ["submitted", null],
  ["submitted (exit_cost)", "agent"],
  ["exit_api", "server"],
])("SWE-agent's exit status %s is an error of kind %s", async (status, errorKind) => {
  expect(await readText(sample.sweAgentTraj(SCRIPT, { exit_status: status }), "a.traj")).toMatchObject({
    prompt: SCRIPT.prompt,
    model: "m-1",
    usage: { cost: 0.25 },
    errorKind,
  });
});
