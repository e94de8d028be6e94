import fc from "fast-check";
import { expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { mineBehaviours } from "./behaviours";
import { errorKindOf } from "./error-kind";
import { toolStep } from "./from-tool-call";
import { isRejected, skillsNamed } from "./markers";
import { behavioursIn, outlineOf, stepCount } from "./outline";
import { programsOf } from "./shell";
import { stepMatcher } from "./step-pattern";

test("a trajectory gives each behaviour with the step at which it first shows", () => {
  const steps: Step[] = [
    { action: "think: the ledger first" },
    toolStep("Skill", { skill: "ledgers" }),
    { ...toolStep("Bash", { command: "cd /app && python3 sum.py" }), observation: "Exit code 1\nKeyError: 'q3'" },
    toolStep("Read", { file_path: "/app/data/q3.csv" }),
    { action: "I could not find the third quarter. Shall I go on without it?" },
  ];
  expect(Object.fromEntries(mineBehaviours(steps))).toEqual({
    ...{ "tool:Skill": 2, "skill-load": 2, "skill:ledgers": 2 },
    ...{ "tool:Bash": 3, "command:python3": 3, "sequence:Skill > python3": 3, "file:sum.py": 3 },
    ...{ rejected: 3, "rejected:Bash": 3, "error:KeyError": 3 },
    ...{ "tool:Read": 4, "sequence:python3 > Read": 4, "file:q3.csv": 4 },
  });
});

test("a sentence that the environment refuses is an action like any other", () => {
  const said = { action: "Task is done, as the egg is now in the pan.", observation: "Nothing happens." };
  expect([...mineBehaviours([said]).keys()]).toEqual([
    "verb:task",
    "rejected",
    "rejected:task",
    "error:Nothing happens",
  ]);
});

test("a loop shows when its third round ends", () => {
  expect(mineBehaviours([..."xabababab"].map((action) => ({ action }))).get("loop")).toBe(7);
});

test.each([
  [{ command: "git commit -m 'a; b' && FAST=1 timeout 60 npm test | tail -3" }, ["git commit", "npm test", "tail"]],
  [{ cmd: "cd /app && /usr/bin/python3 - <<'PY'\nimport os\nprint(1)\nPY", yield_time_ms: 10 }, ["python3"]],
  [{ command: 'python -c "\nimport os\nprint(1)"', description: "run it; twice" }, ["python"]],
  [{ command: ["bash", "-lc", "make check"] }, ["make"]],
  [{ command: "ls", timeout: 5 }, ["ls"]],
  ["pip install tables", ["pip install"]],
  ["Check the workbook", []],
  [{ description: "check the workbook" }, []],
])("the shell call %j runs %j", (given, programs) => {
  expect(programsOf(toolStep("bash", given))).toEqual(programs);
});

test.each([
  ["Nothing happens.", "Nothing happens"],
  ["Could not take the mug 2 from the shelf 11. Go there first.", "Could not take the … from the …"],
  ["The action 'hop\nover. it' is not supported. Try another.", "The action … is not supported"],
  ["You can't reach order #A17.", "You can't reach order …"],
  ["<tool_use_error>File /app/a.txt has not been read.</tool_use_error>", "File … has not been read"],
  ["Exit code 127\n/bin/sh: line 1: jq: command not found", "jq: command not found"],
  ["Exit code 1\nValueError: bad\n\nDuring that:\nrequests.ConnectionError: refused", "ConnectionError"],
  ["Exit code 2\nrows: 14\nsort: invalid option", "sort: invalid option"],
  ["Exit code 3\nrows: 14", "Exit code 3"],
  ["", null],
])("the result %j is the error %j", (observation, kind) => {
  expect(errorKindOf({ action: "a", observation })).toBe(kind);
});

test("a script that prints and then crashes is rejected, and a printed log that goes on is not", () => {
  const crash = 'Loading\nTraceback (most recent call last):\n  File "a.py", line 2\nKeyError: 3\n';
  const results = [crash, `${crash}root@box:/app# `, `${crash}Retried, and all is well.\nDone in 3 s.`];
  expect(results.map((observation) => isRejected({ action: "run", observation }))).toEqual([true, true, false]);
});

test.each([
  ["Skill args=fast skill=office:xlsx", ["office:xlsx"]],
  ["Skill xlsx", ["xlsx"]],
  ['load_skill name="pdf-forms"', ["pdf-forms"]],
  ["Skill", []],
  ['Bash command="cat a/one/SKILL.md b\\two\\SKILL.md"', ["one", "two"]],
  ['Bash command="cat skills/*/SKILL.md"', []],
])("%s names %j", (action, skills) => {
  expect(skillsNamed({ action })).toEqual(skills);
});

test("a pattern needs every part in one step, any phrase of each, and takes only the star as more than text", () => {
  const matches = stepMatcher({ action: ["PYTEST*-x", "a.c"], observation: ["failed"] });
  const steps = [
    ["pytest tests -x", "2 FAILED"],
    ["pytest -x", "2 passed"],
    ["-x pytest", "failed"],
    ["cat a.c", "failed"],
    ["cat abc", "failed"],
  ];
  expect(steps.map(([action, observation]) => matches({ action: action!, observation }))).toEqual([
    ...[true, false, false, true, false],
  ]);
});

test("an outline gives back the behaviours of any steps, under names fit for an option", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("Error: a,b=c\nd", "Skill x", "go to a.py"));
  const step = fc.record(
    { action: text, observation: text, tool: text, failed: fc.boolean() },
    { requiredKeys: ["action"] },
  );
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const outline = outlineOf(steps);
      expect([stepCount(outline), behavioursIn(outline)]).toEqual([steps.length, [...mineBehaviours(steps)]]);
      for (const [name, at] of behavioursIn(outline)) {
        expect(name).not.toMatch(/[,=\p{Cc}\p{Cs}]/u);
        expect(at).toBeLessThanOrEqual(steps.length);
      }
    }),
  );
});
