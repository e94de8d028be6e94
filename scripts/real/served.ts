// Each check says what it found. The model is too small to be good at anything, so they assert what must hold whatever
// it answers, and little of its skill.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import path from "node:path";
import type { Card } from "@/lib/skills/card";
import { jsonLines } from "@/lib/system/json-lines";
import { writeFiles } from "@/lib/testing/files";
import { CHAT_MODEL, CONTEXT_TOKENS, EMBEDDING_MODEL, promptTokens, servers } from "./servers";
import type { Check, Workspace } from "./workspace";

/** The fields of a log's line that the checks read. */
interface Logged {
  task: string;
  category: string;
  interface: string;
  skills: string[] | null;
  context: string;
  output?: string;
  reward: number | null;
  checks?: { passed: boolean; evidence: string }[];
  input_tokens?: number;
  output_tokens?: number;
  judge_tokens?: number;
  error?: string;
  error_kind?: string;
}

const EXAMPLE = path.resolve("examples/smollm2-1.7b");
const SKILL = "---\nname: capitals\ndescription: Names capital cities.\n---\n\n";

function copyExample({ folder }: Workspace): void {
  for (const name of ["skills", "tasks.jsonl"]) {
    cpSync(path.join(EXAMPLE, name), path.join(folder, name), { recursive: true });
  }
}

function writePlan(space: Workspace, fields: object): void {
  const plan = { benchmark: "real", skills: "skills", tasks: "tasks.jsonl", backends: [CHAT_MODEL], ...fields };
  writeFiles(space.folder, { "plan.yaml": JSON.stringify(plan) });
}

const agentAt = (base_url: string, max_tokens: number): object => ({ base_url, temperature: 0, max_tokens });
const nearest = (base_url: string): object[] => [{ type: "embeddings", k: 1, base_url, model: EMBEDDING_MODEL }];

const cards: Check = async (space) => {
  const { chat } = await servers();
  copyExample(space);
  await space.skillalign("cards skills/host-name -o extracted.jsonl");
  const asking = `cards skills/host-name -o cards.jsonl --base-url ${chat} --model ${CHAT_MODEL} --max-tokens 150`;
  const { status, stderr } = await space.skillalign(asking, [0, 1]);
  const [card] = space.records<Card>("cards.jsonl");
  if (status === 0) {
    assert.equal(card!.made!.hint!.model, CHAT_MODEL);
    return `the model's hint is "${card!.hint}"`;
  }
  const [, fault] = /no valid views from the model \((.*)\)/.exec(stderr) ?? assert.fail(stderr);
  assert.doesNotMatch(fault!, /answered \d{3}/);
  assert.deepEqual(card, space.records<Card>("extracted.jsonl")[0]);
  return `the model's views were refused (${fault}), and the extracted ones stand`;
};

const retrieval: Check = async (space) => {
  const { embeddings } = await servers();
  copyExample(space);
  const command = [process.execPath, "-p", "JSON.stringify({ reward: 0 })"];
  writePlan(space, { command, interfaces: ["hint"], sources: nearest(embeddings) });
  await space.skillalign("run plan.yaml");
  const episodes = space.records<Logged>("episodes.jsonl");
  const found = episodes.filter(({ skills, category }) => skills!.join() === category).length;
  assert.equal(episodes.length, 60);
  // Chance is 10.
  assert(found >= 57, `only ${found} of 60 tasks got the skill that they need`);
  return `${found} of 60 tasks got the skill that they need`;
};

const studyAndPolicy: Check = async (space) => {
  const { chat, embeddings } = await servers();
  copyExample(space);
  writePlan(space, { agent: agentAt(chat, 8), sources: nearest(embeddings) });
  await space.skillalign("run plan.yaml --limit 4");
  const episodes = space.records<Logged>("episodes.jsonl");
  assert.equal(episodes.length, 20);
  for (const episode of episodes) {
    const { context, task, category, output, output_tokens: written } = episode;
    const messages = [...(context ? [{ role: "system", content: context }] : []), { role: "user", content: task }];
    assert.equal(episode.input_tokens, await promptTokens(chat, messages));
    assert(output && written && written <= 8 && episode.reward !== null, JSON.stringify(episode));
    assert.deepEqual(episode.skills, episode.interface === "none" ? null : [category]);
  }

  await space.skillalign("import episodes.jsonl episodes.cards.jsonl");
  const { stderr } = await space.skillalign(
    `policy predict --name real --base-url ${chat} --model ${CHAT_MODEL} --trained-elsewhere --max-tokens 16 --concurrency 1`,
  );
  assert.match(stderr, /Stored 4 predictions as "real", after 4 new answers/);
  await space.skillalign("export experiment -o all.jsonl");
  const predictions = space
    .records<{ policy?: string; interface: string | null; invalid?: boolean }>("all.jsonl")
    .filter(({ policy }) => policy === "real");
  assert.equal(predictions.length, 4);
  // No interface is put in the place of an answer that names none.
  for (const each of predictions) assert.equal(each.interface === null, each.invalid === true);
  const invalid = predictions.filter((each) => each.invalid).length;
  return `20 episodes have their outputs and the server's token counts; ${invalid} of 4 predictions are invalid`;
};

const cutAndJudged: Check = async (space) => {
  const { chat } = await servers();
  const task = "What is the capital of France?";
  writeFiles(space.folder, { "skills/capitals/SKILL.md": `${SKILL}Answer with the capital city.\n` });
  writeFiles(space.folder, {
    "tasks.jsonl": jsonLines([
      { task_id: "cut", task, checks: [{ contains: "Paris" }, { contains: "Lyon" }] },
      { task_id: "judged", task, checks: [{ judge: "It names Paris." }] },
    ]),
  });
  writePlan(space, { agent: agentAt(chat, 7), interfaces: ["none"] });
  await space.skillalign("run plan.yaml", [0, 1]);
  const [cut, judged] = space.records<Logged>("episodes.jsonl");
  assert.deepEqual([cut!.output, cut!.output_tokens, cut!.reward], ["The capital of France is Paris.", 7, 0.5]);
  assert.match(cut!.error!, /^OutputTokenExceededError/);

  assert(judged!.judge_tokens! > 0 && judged!.output === cut!.output, JSON.stringify(judged));
  if (judged!.reward !== null) {
    assert.match(judged!.checks![0]!.evidence, /^Model-labelled/);
    return `a cut answer keeps its checks; the judge gave ${judged!.reward}`;
  }
  assert.match(judged!.error!, /gave no verdict/);
  return `a cut answer keeps its checks; an episode is unscored as ${judged!.error}`;
};

const CAPITALS = {
  ...{ France: "Paris", Italy: "Rome", Spain: "Madrid", Germany: "Berlin" },
  ...{ Japan: "Tokyo", Egypt: "Cairo", Greece: "Athens", Russia: "Moscow" },
};

const editsAndGate: Check = async (space) => {
  const { chat } = await servers();
  const tasks = Object.entries(CAPITALS).map(([country, city]) => ({
    task_id: country,
    task: `What is the capital of ${country}?`,
    checks: [{ contains: city }],
  }));
  writeFiles(space.folder, { "tasks.jsonl": jsonLines(tasks) });
  writeFiles(space.folder, { "released/capitals/SKILL.md": `${SKILL}Answer with the capital city.\n` });
  writePlan(space, {
    agent: agentAt(chat, 9),
    interfaces: ["full"],
    variants: { old: { skills: "released" }, new: {} },
  });
  const tryOut = async (body: string, code: number): Promise<void> => {
    writeFiles(space.folder, { "skills/capitals/SKILL.md": SKILL + body });
    await space.skillalign("run plan.yaml");
    await space.skillalign("import episodes.jsonl");
    await space.skillalign("gate --compare variant --baseline old", [code]);
  };
  await tryOut("Think hard. ".repeat(CONTEXT_TOKENS), 3);
  const overflows = space.records<Logged>("episodes.jsonl").filter(({ error }) => error?.includes("answered 400"));
  assert.deepEqual(
    overflows.map(({ reward, error_kind }) => [reward, error_kind]),
    tasks.map(() => [0, "agent"]),
  );
  await tryOut("Answer with the city alone.\n", 0);
  return "a skill that overflows the context scores 0 and fails the gate, and passes once it is mended";
};

export const SERVED_CHECKS: Record<string, Check> = {
  cards,
  retrieval,
  study: studyAndPolicy,
  checks: cutAndJudged,
  gate: editsAndGate,
};
