import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { findCopies, type Reading } from "./copies";

const SKILL = [
  "# Brew tea",
  "## Example\n\nAction: lift kettle 1 off stove\nAction: pour water",
  "```sh\n# Measure first\npython tools/steep.py --minutes green.yaml\n```",
  "Always warm the pot beforehand, because cold porcelain steals heat from delicate leaves.",
].join("\n\n");
const NOBODY: Reading = { steps: [], context: null };
const refused = (action: string): Step => ({ action, observation: "Nothing happens." });

const found = (steps: Step[], other = NOBODY, task = "Lift the pan off the stove."): string[] =>
  findCopies({ steps, context: SKILL }, [other], task).map(({ step, words }) => `${step} ${words}`);

test("a worked example is found with its object changed, once, and comes with its passage", () => {
  const steps = [{ action: "look" }, refused("lift pan 1 off stove"), refused("lift pan 1 off stove")];
  expect(findCopies({ steps, context: SKILL }, [NOBODY], "Lift the pan.")).toEqual([
    {
      step: 2,
      field: "action",
      words: "lift pan 1 off stove",
      adapted: true,
      title: "Brew tea",
      loadedAt: null,
      passage: [
        { text: "Action: ", marked: false },
        { text: "lift kettle 1 off stove", marked: true },
        { text: "\nAction: pour water", marked: false },
      ],
    },
  ]);
});

test("a command inside a tool call, and a sentence inside a thought, are found", () => {
  const call = { tool: "sh", action: 'sh command="cd x && python tools/steep.py --minutes black.yaml"' };
  const thought = "Hm. I warm the pot beforehand, because cold porcelain steals heat from them.";
  expect(found([call, { action: "wait", thought }])).toEqual([
    "1 python tools/steep.py --minutes black.yaml",
    "2 warm the pot beforehand, because cold porcelain steals heat from",
  ]);
});

test("a loaded skill counts from the step after its load", () => {
  const steep = { action: "python tools/steep.py --minutes green.yaml" };
  const load = { tool: "Read", action: "Read file_path=tea/SKILL.md", observation: SKILL };
  const copies = (steps: Step[], theirs: Step[] = []) =>
    findCopies({ steps, context: null }, [{ steps: theirs, context: null }], "");
  expect(copies([load, steep])).toMatchObject([{ step: 2, loadedAt: 1, title: "Brew tea" }]);
  expect(copies([steep, load])).toEqual([]);
  expect(copies([load, steep], [load])).toEqual([]);
});

test("of two skills with the same example, the link goes to the one that the agent named", () => {
  const context = `${SKILL}\n\n# Boil eggs\n\nlift pot 1 off stove`;
  const steps = [{ action: "look", thought: "Boil eggs has an example." }, refused("lift pan 1 off stove")];
  expect(findCopies({ steps, context }, [NOBODY], "")).toMatchObject([{ title: "Boil eggs" }]);
});

test.each<[string, Step[]]>([
  ["a command of known words that worked", [{ action: "lift pan 1 off stove", observation: "Lifted." }]],
  ["a form of words that works later", [refused("lift pan 1 off stove"), { action: "lift lid 1 off stove" }]],
  ["a short command", [refused("pour water")]],
  ["a few words of a sentence", [{ action: "wait", thought: "I always warm the pot." }]],
])("%s is no copy", (_, steps) => {
  expect(found(steps)).toEqual([]);
});

describe("with a passage planted in random text", () => {
  const wordsFrom = (stem: string, minLength: number, maxLength: number): fc.Arbitrary<string> =>
    fc
      .array(
        fc.nat(40).map((number) => stem + number),
        { minLength, maxLength },
      )
      .map((words) => words.join(" "));
  const planted = fc.record({
    passage: wordsFrom("rare", 10, 30),
    skill: fc.tuple(wordsFrom("skill", 0, 60), wordsFrom("skill", 0, 60)),
    own: fc.tuple(wordsFrom("own", 0, 20), wordsFrom("own", 0, 20)),
    before: fc.array(
      wordsFrom("own", 1, 8).map((action): Step => ({ action, observation: "Done." })),
      { maxLength: 5 },
    ),
  });
  const reading = ({
    passage,
    skill,
    own,
    before,
  }: typeof planted extends fc.Arbitrary<infer Case> ? Case : never): Reading => ({
    steps: [...before, { action: "wait", thought: own.join(` ${passage} `) }],
    context: skill.join(` ${passage} `),
  });

  test("it is found at its step, whole", () => {
    fc.assert(
      fc.property(planted, (given) => {
        const copies = findCopies(reading(given), [NOBODY], "");
        expect(copies).toMatchObject([{ step: given.before.length + 1, field: "thought", words: given.passage }]);
        expect(copies[0]!.passage.find(({ marked }) => marked)!.text).toBe(given.passage);
      }),
    );
  });

  test("it is not linked once anything else explains it", () => {
    fc.assert(
      fc.property(planted, (given) => {
        const [own, { passage }] = [reading(given), given];
        const seen = { ...own, steps: [{ action: "look", observation: passage }, ...own.steps] };
        expect([
          ...findCopies(own, [NOBODY], passage),
          ...findCopies(seen, [NOBODY], ""),
          ...findCopies(own, [{ steps: [], context: passage }], ""),
          ...findCopies(own, [{ steps: [{ action: passage }], context: null }], ""),
          ...findCopies({ ...own, context: given.skill.join(" ") }, [NOBODY], ""),
        ]).toEqual([]);
      }),
    );
  });
});

test("megabytes of one repeated line, in the skill and in the steps, give one link", () => {
  const line = "stir the pot slowly\n";
  const steps = [{ action: line.repeat(50_000) }];
  const [copy, ...more] = findCopies({ steps, context: line.repeat(100_000) }, [NOBODY], "");
  expect(more).toEqual([]);
  expect(JSON.stringify(copy).length).toBeLessThan(3000);
});
