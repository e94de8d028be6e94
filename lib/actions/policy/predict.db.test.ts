import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeCards } from "@/lib/db/cards";
import { readPolicies, writePolicies } from "@/lib/db/policies";
import type { ChatMessage } from "@/lib/llm/client";
import type { TrainingRecord } from "@/lib/policy/learner/training-data";
import { dataOptionsSchema, predictOptionsSchema, trainOptionsSchema } from "@/lib/policy/parse-options";
import { seededRandom } from "@/lib/stats/random";
import { valueOf, withoutFactor } from "@/lib/study/condition";
import { parseOptions, selectionOptions } from "@/lib/study/parse-options";
import type { Objective } from "@/lib/study/policy";
import { experimentWith, jsonLines, reopened, tempFolder } from "@/lib/testing/database";
import { startMockLlm, type MockHandlers } from "@/lib/testing/mock-llm";
import type { Experiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { loadReplay } from "@/lib/views/policy/replay";
import { requireRecords, trainingDataView, type DATA_PARTS } from "@/lib/views/policy/training-data";
import { importPredictionsFile } from "./import-predictions";
import { predictPolicy } from "./predict";
import { trainPolicy } from "./train";

/** Even tasks heat, which only `full` solves; odd ones fetch, which only `none` solves. */
function episodes(fields: object = {}, count = 20) {
  return Array.from({ length: count }, (_, at) => {
    const heats = at % 2 === 0;
    const task = { task_id: `t${at}`, task: `${heats ? "Heat" : "Fetch"} item ${at}.`, backend: "glm", ...fields };
    return [
      { ...task, interface: "none", reward: !heats, steps: 9 },
      { ...task, interface: "full", source: "vector", skills: ["oven"], reward: heats, steps: 7, context_tokens: 4321 },
    ];
  }).flat();
}

type Part = (typeof DATA_PARTS)[number];
type Exported = Pick<TrainingRecord, "task_id" | "factors"> & Partial<Record<"prompt" | "completion", ChatMessage[]>>;

const selectionIn = async (experiment: Experiment, given: object = {}) =>
  loadSelection(await reopened(experiment), selectionOptions({ ...given }));

/** Holds nothing out unless `given` has a split, or an undefined one for the default. */
async function exported(experiment: Experiment, kind: Objective, given: object = {}, part: Part = "train") {
  const settings = parseOptions(dataOptionsSchema, { split: 0, ...given });
  const data = await trainingDataView(await reopened(experiment), await selectionIn(experiment, given), kind, settings);
  const records: Exported[] = [];
  for await (const record of requireRecords(data[part]).records) records.push(record as Exported);
  expect(data[part].count).toBe(records.length);
  return records;
}

const rowsOf = async (experiment: Experiment, selector: string) =>
  (await loadReplay(await reopened(experiment), await selectionIn(experiment))).rows.filter(
    (row) => row.selector === selector,
  );

describe("training data", () => {
  test("has TRL's columns in both of its formats", async () => {
    const experiment = await experimentWith(episodes({}, 2));
    const said = (content: string) => [{ role: "assistant", content }];
    const prompt = [{ role: "user", content: expect.stringContaining("Task: Heat item 0.") }];
    const subject = {
      task_id: "t0",
      factors: { benchmark: "unknown", backend: "glm", source: "vector", library_size: "-" },
      interfaces: ["none", "full"],
    };
    expect((await exported(experiment, "sft"))[0]).toEqual({ prompt, completion: said("full"), ...subject });
    expect((await exported(experiment, "dpo"))[0]).toEqual({
      prompt,
      chosen: said("full"),
      rejected: said("none"),
      ...subject,
    });
    expect((await exported(experiment, "dpo", { form: "standard" }))[1]).toEqual({
      ...subject,
      task_id: "t1",
      prompt: expect.stringMatching(/Fetch item 1\.[^]*\n$/),
      chosen: "none",
      rejected: "full",
    });
    // Utilities differ by 1 − 0.05 + 0.05 · 2/9 on the first task, and by 1 + 0.05 − 0.05 · 2/9 on the second.
    expect(await exported(experiment, "dpo", { margin: 1 })).toHaveLength(1);
    await expect(exported(experiment, "dpo", { margin: 2 })).rejects.toThrow("margin of 2");
  });

  test("prompts hold the source and the cards, masked, and do not change with the outcomes", async () => {
    const key = `ghp_${"a1B2c3".repeat(6)}`;
    const records = episodes({ task: `Log in with ${key} and heat it.` }, 2);
    const otherwise = records.map((each) => ({ ...each, reward: 0, steps: 50, context_tokens: 5, error: "Timeout" }));
    const [first, second] = await Promise.all(
      [records, otherwise].map(async (own) => {
        const experiment = await experimentWith(own);
        const card = {
          id: "oven",
          hint: "Use the oven.",
          compressed: `Its token is ${key}`,
          workflow: "1.",
          full: "All.",
        };
        await writeCards(experiment, "cards.jsonl", [card]);
        return (await exported(experiment, "sft")).map((record) => record.prompt![0]!.content);
      }),
    );
    expect(first).toEqual(second);
    expect(first![0]).toMatch(/Log in with \[masked\][^]*Candidate source: vector[^]*- oven: Use the oven\./);
    expect(first![0]).not.toContain(key);
  });

  test("a prediction that repeats a record's task and factors reaches that block alone, though prompts repeat", async () => {
    const alike = episodes({ task: "Do it." }, 4);
    const opposite = alike.map((each) => ({ ...each, reward: !each.reward, factors: { temperature: 0.7 } }));
    const experiment = await experimentWith([...alike, ...opposite]);
    const records = await exported(experiment, "sft");
    expect([records.length, new Set(records.map(({ prompt }) => prompt![0]!.content)).size]).toEqual([8, 2]);
    const predictions = records.map(({ task_id, factors, completion }) => ({
      task_id,
      factors,
      interface: completion![0]!.content,
    }));
    const file = path.join(tempFolder({ "p.jsonl": jsonLines(predictions) }), "p.jsonl");
    await importPredictionsFile(experiment, file, { file, name: "labels" });
    expect(await rowsOf(experiment, "labels")).toMatchObject([
      { outcome: { mean: 1, n: 4 } },
      { outcome: { mean: 1, n: 4 } },
    ]);
  });

  test("a split keeps each task on one side in every block, whatever the filters", async () => {
    const experiment = await experimentWith([...episodes({}, 60), ...episodes({ backend: "qwen" }, 60)]);
    const tasks = async (part: Part, given: object = {}) => {
      const records = await exported(experiment, "sft", { split: 0.25, ...given }, part);
      return new Set(records.map((record) => /item \d+/.exec(record.prompt![0]!.content)![0]));
    };
    const [train, held] = [await tasks("train"), await tasks("test")];
    expect([train.size + held.size, new Set([...train, ...held]).size]).toEqual([60, 60]);
    expect(held.size).toBeLessThan(train.size);
    expect(await tasks("test", { backend: "qwen" })).toEqual(held);
    expect(await tasks("test", { seed: 1 })).not.toEqual(held);
  });
});

test("a policy trained on one benchmark is replayed only on the other", async () => {
  const experiment = await experimentWith([
    ...episodes({ benchmark: "science" }, 40).map((each) => ({ ...each, task_id: `s-${each.task_id}` })),
    ...episodes({ benchmark: "home" }),
  ]);
  const train = async (from: string) =>
    trainPolicy(
      experiment,
      await selectionIn(experiment, { benchmark: "home" }),
      parseOptions(trainOptionsSchema, { name: "mine", train_benchmark: from }),
    );
  expect(await train("Science")).toMatchObject({
    predictions: 20,
    origin: { examples: 40, pairs: 40, trainBenchmarks: ["science"] },
  });
  expect(await rowsOf(experiment, "mine")).toMatchObject([
    { block: { benchmark: "home" }, trainedOn: "was trained on science", outcome: { mean: 1, n: 20 } },
  ]);
  await expect(train("sience")).rejects.toThrow('no benchmark "sience". Choose from: home, science');
});

test("a trained policy applies to its own block only, whichever factors the others have or lack", async () => {
  const experiment = await experimentWith([...episodes(), ...episodes({ factors: { temperature: 0.7 } })]);
  const train = async (name: string, where: string) =>
    trainPolicy(experiment, await selectionIn(experiment, { where }), parseOptions(trainOptionsSchema, { name }));
  await train("plain", "temperature=-");
  await train("warm", "temperature=0.7");
  // As stored before the study had a temperature.
  const [plain] = await readPolicies(experiment);
  const predictions = plain!.predictions.map((group) => ({
    ...group,
    factors: withoutFactor(group.factors, "temperature"),
  }));
  await writePolicies(experiment, [{ ...plain!, name: "earlier", predictions }]);
  const temperatures = async (name: string) =>
    (await rowsOf(experiment, name)).map(({ block }) => valueOf(block, "temperature"));
  expect([await temperatures("plain"), await temperatures("warm"), await temperatures("earlier")]).toEqual([
    ["-"],
    ["0.7"],
    ["-"],
  ]);
});

describe("a served model", () => {
  const knowing = ([first]: ChatMessage[]) => (first!.content.includes("Task: Heat") ? "full" : "none");

  async function served(chat: MockHandlers["chat"], records: object[] = episodes()) {
    const [experiment, server] = await Promise.all([experimentWith(records), startMockLlm({ chat })]);
    onTestFinished(() => server.close());
    const predict = async (given: object = {}) =>
      predictPolicy(
        experiment,
        await selectionIn(experiment),
        parseOptions(predictOptionsSchema, {
          name: "lora",
          base_url: server.baseUrl,
          model: "m",
          trained_elsewhere: true,
          ...given,
        }),
      );
    return { experiment, server, predict };
  }

  test("gets the prompts of the training data, and only the held-out ones under a split", async () => {
    const { experiment, server, predict } = await served(knowing);
    await predict({ trained_elsewhere: false, split: 0.4, seed: 3, concurrency: 1 });
    const held = await exported(experiment, "sft", { split: 0.4, seed: 3 }, "test");
    expect(server.requests.map((request) => request.body.messages)).toEqual(held.map((record) => record.prompt));
    expect(await rowsOf(experiment, "lora")).toMatchObject([{ outcome: { mean: 1, n: held.length } }]);
  });

  test("that memorised the export gains nothing on coin flips, unless it is said to be trained elsewhere", async () => {
    const random = seededRandom("coins");
    const flips = episodes({}, 500).map((each) => ({ ...each, reward: random() < 0.5 }));
    const memory = new Map<string, string>();
    const { experiment, server, predict } = await served(([first]) => memory.get(first!.content) ?? "full", flips);
    for (const { prompt, completion } of await exported(experiment, "sft", { split: undefined })) {
      memory.set(prompt![0]!.content, completion![0]!.content);
    }
    expect(Math.abs(memory.size - 400)).toBeLessThan(25);

    await predict({ trained_elsewhere: undefined });
    expect(server.requests.filter(({ body }) => memory.has(body.messages![0]!.content))).toEqual([]);
    const [honest] = await rowsOf(experiment, "lora");
    expect(honest).toMatchObject({
      outcome: { n: 500 - memory.size },
      trainedOn: expect.stringContaining("20%, seed 0"),
    });
    expect(honest!.delta.low).toBeLessThanOrEqual(0);
    expect(honest!.delta.verdict).not.toBe("better");

    await predict();
    expect((await rowsOf(experiment, "lora"))[0]!.delta.mean).toBeGreaterThan(0.12);
  });

  test("is not resumed in a way that drops answers unasked", async () => {
    const { experiment, predict } = await served(knowing);
    await predict();
    await expect(predict({ trained_elsewhere: false })).rejects.toThrow("resuming would drop");
    await expect(predict({ split: 0.2 })).rejects.toThrow("no effect with --trained-elsewhere");
    expect(await rowsOf(experiment, "lora")).toMatchObject([{ coverage: 1 }]);
  });

  test("an answer that names no interface is invalid, and is neither replaced nor asked again", async () => {
    const { experiment, predict } = await served((messages) =>
      messages[0]!.content.includes("item 3.") ? "Sorry." : knowing(messages),
    );
    expect(await predict()).toMatchObject({ predictions: 20, asked: 20, invalid: 1, invalidAnswers: ["Sorry."] });
    expect(await predict()).toMatchObject({ predictions: 20, asked: 0, invalid: 1 });
    expect(await rowsOf(experiment, "lora")).toMatchObject([{ invalid: 1, outcome: { n: 19 } }]);
  });

  test("an answer that is cut short counts only if it began with a bare name", async () => {
    const { predict } = await served((messages) => ({
      cut: knowing(messages) === "full" ? "full\nBecause" : "Take full first, then",
    }));
    expect(await predict()).toMatchObject({ predictions: 20, invalid: 10, invalidAnswers: ["Take full first, then"] });
  });

  test("resumes after an outage, and starts again for another model or when told to", async () => {
    let left = 8;
    const { predict } = await served((messages) => (left-- > 0 ? knowing(messages) : { status: 503 }));
    await expect(predict()).rejects.toThrow(/answered 503[^]*8 predictions of 20 saved/);
    left = Infinity;
    expect(await predict()).toMatchObject({ predictions: 20, asked: 12 });
    expect((await predict({ restart: true })).asked).toBe(20);
    expect((await predict({ model: "other" })).asked).toBe(20);
  });

  test("a refused prompt stays unanswered, and a run with no answer leaves the earlier policy", async () => {
    let refuses = (prompt: string) => prompt.includes("item 5.");
    const { experiment, predict } = await served((messages) =>
      refuses(messages[0]!.content) ? { status: 400 } : knowing(messages),
    );
    expect(await predict()).toMatchObject({
      predictions: 19,
      invalid: 0,
      refusals: [expect.stringContaining("task t5")],
    });
    const before = await readPolicies(experiment);
    refuses = () => true;
    await expect(predict({ restart: true })).rejects.toThrow("refused every prompt");
    expect(await readPolicies(experiment)).toEqual(before);
  });
});
