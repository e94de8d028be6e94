import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readWholeCardsFile } from "@/lib/import/formats/cards/reader";
import type { Card } from "@/lib/skills/card";
import { PRIORS_NOTICE } from "@/lib/skills/render";
import { card } from "@/lib/testing/cards";
import { jsonLines, tempFolder, writeFiles } from "@/lib/testing/database";
import { startMockLlm, type MockHandlers } from "@/lib/testing/mock-llm";
import { makeCards } from "./make-cards";
import { writeLibrary } from "./write-library";

const skill = (verb: string): string =>
  `---\r\nname: other-name\r\ndescription: ${verb}s things.\r\n---\r\n1. Run \`${verb} it\`.\r\n`;

function library(files: Record<string, string | Uint8Array> = {}) {
  const root = tempFolder();
  const [folder, output] = [path.join(root, "skills"), path.join(root, "cards.jsonl")];
  writeFiles(folder, { "fold/SKILL.md": skill("fold"), "group/iron/SKILL.md": skill("iron"), ...files });
  const read = () => readWholeCardsFile(output);
  const edit = async (change: Partial<Card>) =>
    writeFileSync(
      output,
      jsonLines((await read()).map((each) => (each.id === "fold" ? { ...each, ...change } : each))),
    );
  return { root, folder, output, read, edit };
}

test("reads skills and loose Markdown, but not references or the README", async () => {
  const { read, ...request } = library({
    "fold/references/more.md": "More.",
    "README.md": "Ours.",
    "dry.md": "Dries things.",
  });
  expect(await makeCards(request)).toMatchObject({ cards: 3, changed: true, problems: [] });
  const cards = await read();
  expect(cards.map(({ id }) => id)).toEqual(["dry", "fold", "iron"]);
  expect(cards[1]).toMatchObject({
    full: skill("fold"),
    hint: "Folds things.",
    path: "skills/fold/SKILL.md",
    made: { hint: { by: "extraction" } },
  });
  expect((await makeCards(request)).changed).toBe(false);
});

test("reports each broken skill and loads the rest", async () => {
  const { folder, output } = library({
    "empty/SKILL.md": "",
    "binary/SKILL.md": "abc\0def",
    "huge/SKILL.md": "a".repeat(1024 * 1024 + 1),
    "twin/fold/SKILL.md": skill("copy"),
  });
  const { cards, problems } = await makeCards({ folder, output });
  expect(cards).toBe(2);
  expect(Object.fromEntries(problems.map(({ file, message }) => [path.relative(folder, file), message]))).toEqual({
    "empty/SKILL.md": "it has no description and no text to make views from",
    "binary/SKILL.md": "it is not text",
    "huge/SKILL.md": "it is larger than the limit of 1 MB",
    "twin/fold/SKILL.md": expect.stringContaining('the id "fold" is taken'),
  });
});

test("an edit stays while its source is unchanged, and is then saved aside", async () => {
  const { folder, output, read, edit } = library();
  await makeCards({ folder, output });
  await edit({ hint: "Mine." });
  await makeCards({ folder, output });
  expect((await makeCards({ folder, output })).edited).toBe(1);
  expect((await read())[0]).toMatchObject({
    hint: "Mine.",
    made: { hint: { by: "edit" }, workflow: { by: "extraction" } },
  });

  writeFiles(folder, { "fold/SKILL.md": skill("roll") });
  const { problems } = await makeCards({ folder, output });
  expect((await read())[0]!.hint).toBe("Rolls things.");
  expect(problems).toMatchObject([
    { severity: "warning", message: expect.stringContaining('"fold" no longer matches') },
  ]);
  expect(await readWholeCardsFile(`${output}.replaced`)).toMatchObject([{ id: "fold", hint: "Mine." }]);
});

test("never overwrites a file that it cannot read as cards", async () => {
  const { folder, output } = library();
  writeFileSync(output, '{"task_id": "a", "reward": 1}\n');
  await expect(makeCards({ folder, output })).rejects.toThrow(
    /cards.jsonl:1: the card's id is missing\nNothing was overwritten/,
  );
  expect(readFileSync(output, "utf8")).toContain("task_id");
});

const answer = (hint: string): string =>
  JSON.stringify({
    summary: "Sum.",
    hint,
    applies: "Always.",
    actions: "Act.",
    expected: "",
    risks: "Few.",
    steps: [{ action: "Go.", check: "Gone." }],
  });

async function endpointWith(chat: MockHandlers["chat"]) {
  const server = await startMockLlm({ chat });
  onTestFinished(() => server.close());
  return { server, endpoint: { baseUrl: server.baseUrl, model: "tiny", concurrency: 1, retries: 0 } };
}

test("a model's views are laid out like extracted ones, flagged, and kept without asking again", async () => {
  const { folder, output, read } = library();
  const { server, endpoint } = await endpointWith(
    () => `<think>{hm}</think>\`\`\`json\n${answer("Run `fold it`.")}\n\`\`\``,
  );
  const { problems } = await makeCards({ folder, output, endpoint });
  const [fold, iron] = await read();
  expect(fold).toMatchObject({
    compressed: "Applies: Always.\nActions: Act.\nRisks: Few.",
    workflow: "1. Go.\n   Check: Gone.",
    full: skill("fold"),
  });
  expect([fold!.made!.hint!.unsupported, iron!.made!.hint]).toMatchObject([
    undefined,
    { by: "model", model: "tiny", unsupported: ["fold it"] },
  ]);
  expect(problems.map(({ message }) => message)).toEqual(["its hint names what the skill does not: fold it"]);

  rmSync(`${output}.cache`);
  expect((await makeCards({ folder, output, endpoint })).changed).toBe(false);
  expect((await makeCards({ folder, output })).changed).toBe(false);
  expect(server.requests).toHaveLength(2);
});

test("an invalid answer gets one more chance, and is then reported", async () => {
  const { folder, output, read } = library();
  const { endpoint } = await endpointWith((messages) =>
    answer(messages.length > 2 && messages[1]!.content.includes("fold") ? "Better." : ""),
  );
  const { problems } = await makeCards({ folder, output, endpoint });
  expect((await read()).map(({ hint, made }) => [hint, made!.hint!.by])).toEqual([
    ["Better.", "model"],
    ["Irons things.", "extraction"],
  ]);
  expect(problems).toMatchObject([
    { severity: "error", message: expect.stringContaining("no valid views from the model (hint:") },
  ]);
});

test("resumes after the endpoint fails", async () => {
  const { folder, output } = library();
  const replies = [answer("One."), { status: 500 }, answer("Two.")];
  const { server, endpoint } = await endpointWith(() => replies.shift()!);
  await expect(makeCards({ folder, output, endpoint })).rejects.toThrow("again to resume");
  expect(existsSync(output)).toBe(false);
  expect((await makeCards({ folder, output, endpoint })).written).toBe(2);
  expect(server.requests).toHaveLength(3);
});

test("a rendered library has the view, the scripts, and nothing from an earlier rendering", async () => {
  const { root, folder, output, read } = library({ "fold/scripts/go.sh": "exit 0", "dry.md": "Dries: things." });
  writeFileSync(path.join(folder, "fold/scripts/run.sh"), "exit 0", { mode: 0o755 });
  symlinkSync(path.join(folder, "dry.md"), path.join(folder, "fold/outside.md"));
  await makeCards({ folder, output });
  const out = path.join(root, "out");
  const problems = await writeLibrary(out, await read(), "hint", output);
  expect(problems.map(({ message }) => message)).toEqual(["links to a file outside its skill, so it is not copied"]);
  expect(readFileSync(path.join(out, "fold/SKILL.md"), "utf8")).toBe(
    `---\nname: fold\ndescription: folds things.\n---\n${PRIORS_NOTICE}\n\nFolds things.\n`,
  );
  expect(readFileSync(path.join(out, "dry/SKILL.md"), "utf8")).toMatch(
    /^---\nname: dry\ndescription: "Dries: things."\n---\n/,
  );
  expect(readdirSync(path.join(out, "fold"), { recursive: true }).sort()).toEqual([
    "SKILL.md",
    "scripts",
    "scripts/go.sh",
    "scripts/run.sh",
  ]);
  expect(statSync(path.join(out, "fold/scripts/run.sh")).mode & 0o100).toBe(0o100);

  await writeLibrary(out, await read(), "none", output);
  expect(readdirSync(out)).toEqual([".skillalign-library"]);
});

test("a library is never written over other files, or outside its folder", async () => {
  const { root, folder, output } = library();
  await expect(writeLibrary(folder, [card("a")], "hint", output)).rejects.toThrow("did not write");
  const out = path.join(root, "out");
  await writeLibrary(out, [card("../a")], "hint", output);
  expect(readdirSync(out).sort()).toEqual([".skillalign-library", "a"]);
  await expect(writeLibrary(out, [card("a_b"), card("A b")], "hint", output)).rejects.toThrow('same name, "a-b"');
});

test("a model that rambles until it is cut off is not sent all of that again", async () => {
  const server = await startMockLlm({ chat: () => ({ cut: "and so on ".repeat(1000) }) });
  onTestFinished(() => server.close());
  const { folder, output } = library();
  const endpoint = { baseUrl: server.baseUrl, model: "tiny", maxTokens: 3000 };
  const { problems } = await makeCards({ folder: path.join(folder, "fold"), output, endpoint });
  expect(problems).toMatchObject([{ message: expect.stringContaining("cut off at the token limit") }]);
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([3000, 3000]);
  expect(server.requests[1]!.body.messages![2]).toEqual({ role: "assistant", content: "and so on ".repeat(20) });
});
