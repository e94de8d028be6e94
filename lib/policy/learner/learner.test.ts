import { expect, test } from "vitest";
import { pick, seededRandom } from "@/lib/stats/random";
import { mean } from "@/lib/stats/sample";
import type { Example } from "./example";
import { learn, type LearnerSettings } from "./learner";
import { crossEntropy, preferenceLoss, type Row } from "./softmax";

const INTERFACES = ["none", "hint", "compressed", "workflow", "full"];
const VERBS = ["fetch", "rinse", "heat", "chill", "slice"];
const NOUNS = "apple bowl cup desk egg fork glass hat jar key lamp mug nut oven pan rug sink tray urn vase".split(" ");
const DEFAULTS: LearnerSettings = { objective: "dpo", margin: 0.1, seed: 0, trainBenchmarks: [] };

/** Each later interface costs a point more, so tied labels go to `none`. */
function study(
  tasks: number,
  chance: (verb: number, choice: number) => number,
  benchmark = "home",
  seed = 0,
): Example[] {
  const random = seededRandom(`${benchmark}:${seed}`);
  const block = { benchmark, backend: "model" };
  return Array.from({ length: tasks }, (_, at) => {
    const verb = Math.floor(random() * VERBS.length);
    const task = `${VERBS[verb]} the ${pick(random, NOUNS)} by the ${pick(random, NOUNS)} and the ${pick(random, NOUNS)}`;
    const utilities = INTERFACES.map((_, choice) => Number(random() < chance(verb, choice)) - choice / 100);
    const situation = { block, task, category: null, candidates: null, interfaces: INTERFACES };
    return { block, taskId: `task-${at}`, situation, label: utilities.indexOf(Math.max(...utilities)), utilities };
  });
}

function replay(examples: Example[], settings: Partial<LearnerSettings> = {}) {
  const { choices } = learn(examples, { ...DEFAULTS, ...settings });
  const covered = examples.flatMap((example, at) =>
    choices[at] ? { ...example, choice: INTERFACES.indexOf(choices[at]) } : [],
  );
  const value = (choose: (example: (typeof covered)[number]) => number) =>
    mean(covered.map((example) => Number(example.utilities[choose(example)]! > 0.5)));
  const fixed = Math.max(...INTERFACES.map((_, choice) => value(() => choice)));
  const policy = value(({ choice }) => choice);
  return {
    policy,
    fixed,
    gapClosed: (policy - fixed) / (value(({ label }) => label) - fixed),
    covered: covered.length,
  };
}

const revealing = (verb: number, choice: number) => (verb === choice ? 1 : 0.35);

test.each([0, 1, 2])("recovers most of the oracle gap when the text reveals the best interface (study %i)", (seed) => {
  expect(replay(study(140, revealing, "home", seed)).gapClosed).toBeGreaterThan(0.7);
});

test("gains nothing on noise, even when each task recurs with the same outcomes in other blocks", () => {
  const results = [0, 1, 2, 3].map((seed) => {
    const examples = study(140, () => 0.6, "home", seed);
    const copies = ["vector", "graph", "all"].flatMap((source) => {
      const block = { ...examples[0]!.situation.block, source };
      return examples.map((example) => ({ ...example, block, situation: { ...example.situation, block } }));
    });
    return replay(copies);
  });
  expect(mean(results.map(({ policy, fixed }) => policy - fixed))).toBeLessThan(0.01);
  expect(mean(results.map(({ policy }) => policy))).toBeLessThan(0.65);
});

test("a task's own outcomes have no effect on its prediction", () => {
  const examples = study(40, revealing);
  const before = learn(examples, DEFAULTS).choices;
  for (const at of [0, 7, 23]) {
    const label = (INTERFACES.indexOf(before[at]!) + 1) % INTERFACES.length;
    const flipped = { ...examples[at]!, label, utilities: INTERFACES.map((_, choice) => Number(choice === label)) };
    expect(learn(examples.with(at, flipped), DEFAULTS).choices[at]).toBe(before[at]);
  }
});

test("DPO moves away from the cheap interface that tied labels teach SFT", () => {
  const examples = study(200, (_, choice) => (choice === 4 ? 0.95 : 0.6));
  expect(replay(examples, { objective: "sft" }).policy).toBeLessThan(0.7);
  expect(replay(examples).policy).toBeGreaterThan(0.88);
});

test("trains on one benchmark and predicts only the other", () => {
  const examples = [...study(150, revealing, "science"), ...study(100, revealing, "home")];
  const { gapClosed, covered } = replay(examples, { trainBenchmarks: ["science"] });
  expect(covered).toBe(100);
  expect(gapClosed).toBeGreaterThan(0.7);
});

test("a benchmark that repeats the training tasks is predicted without seeing them", () => {
  const home = study(60, revealing, "home");
  const block = { ...home[0]!.situation.block, benchmark: "science" };
  const copy = home.map((example) => ({ ...example, block, situation: { ...example.situation, block } }));
  const predict = (science: Example[]) => learn([...home, ...science], { ...DEFAULTS, trainBenchmarks: ["science"] });
  const { choices } = predict(copy);
  expect(choices.filter(Boolean)).toHaveLength(60);
  // Its twin in the training benchmark now favours another interface, so many times over that no learner could miss it.
  const label = (INTERFACES.indexOf(choices[3]!) + 1) % INTERFACES.length;
  const twin = { ...copy[3]!, label, utilities: INTERFACES.map((_, choice) => Number(choice === label)) };
  expect(predict([...copy.with(3, twin), ...Array<Example>(300).fill(twin)]).choices[3]).toBe(choices[3]);
});

test("names the revealing word first for each interface, and is the same for the same seed", () => {
  const examples = study(200, (verb, choice) => Number(verb === choice));
  const learned = learn(examples, DEFAULTS);
  expect(learned.weights.map(({ features }) => features[0]!.name)).toEqual(VERBS.map((verb) => `word: ${verb}`));
  expect(learn(examples, DEFAULTS)).toEqual(learned);
});

test("refuses too few tasks, and a selection with nothing left to predict", () => {
  expect(() => learn(study(4, revealing), DEFAULTS)).toThrow("the selection has 4 tasks");
  expect(() => learn(study(9, revealing), { ...DEFAULTS, trainBenchmarks: ["home"] })).toThrow("no task outside home");
});

test.each([
  ["cross-entropy", crossEntropy, Math.log(3)],
  ["the preference loss", preferenceLoss(0.1), (2 / 3) * 2 * Math.LN2],
])("%s has its known value at zero and the gradient that it reports", (_, loss, atZero) => {
  const row: Row = {
    columns: [],
    values: [],
    task: 0,
    classes: [0, 1, 2],
    label: 1,
    utilities: [0.95, 1, 0],
  };
  const at = (scores: number[]) => loss.value(row, Float64Array.from(scores));
  expect(at([0, 0, 0])).toBeCloseTo(atZero, 12);
  const [scores, gradient] = [[0.3, -1, 2], new Float64Array(3)];
  const value = at(scores);
  loss.gradient(row, Float64Array.from(scores), gradient);
  scores.forEach((score, choice) =>
    expect((at(scores.with(choice, score + 1e-6)) - value) / 1e-6).toBeCloseTo(gradient[choice]!, 4),
  );
});
