import fc from "fast-check";
import { expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { actionKey } from "./action";
import { diffRuns, sideBySide, type Run } from "./diff";
import { describeDivergence } from "./divergence";
import { describeFold, foldRows, loneFolds } from "./folds";
import { toolStep } from "./from-tool-call";
import { findLoops, isRejected, isSkillLoad } from "./markers";
import { outlineOf, partingStep } from "./outline";

/** A step for each letter. A capital is the same action with another result. */
const stepsOf = (letters: string): Step[] =>
  [...letters].map((letter) => ({ action: letter.toLowerCase(), observation: letter }));
const runOf = (letters: string): Run => ({ steps: stepsOf(letters), loops: findLoops(stepsOf(letters)) });
const letters = fc.string({ unit: fc.constantFrom("a", "A", "b", "c", "aaaa", "ababab", "defgh"), maxLength: 10 });

test.each([
  ["abcabc", []],
  ["xaaay", [{ first: 2, last: 4, period: 1, times: 3 }]],
  ["xabababay", [{ first: 2, last: 8, period: 2, times: 3 }]],
  ["aaabaaabaaab", [{ first: 1, last: 12, period: 4, times: 3 }]],
  ["aAa", []],
])("the loops of %s", (steps, loops) => {
  expect(findLoops(stepsOf(steps))).toEqual(loops);
});

test.each([
  ["Nothing happens.", true],
  ["Could not take the mug 1 from the desk 1.", true],
  ["```\nExit code 1\nno such file", true],
  ["<tool_use_error>The file is binary", true],
  ["Exit code 0", false],
  ["You see nothing.", false],
  ["def check():\n  raise Error: could not parse", false],
  ["New Terminal Output:\nTraceback (most recent call last):\n  File", true],
  ["New Terminal Output:\nerrors.txt", false],
  [`The action 'stop\n\n${"I am done. ".repeat(60)}' is not recognized here.`, true],
  ["The action 'look' worked.\nThe door is not valid for this key.", false],
])("%j is a rejection: %s", (observation, expected) => {
  expect(isRejected({ action: "x", observation })).toBe(expected);
});

test.each<[Step, boolean]>([
  [{ tool: "Skill", action: "Skill pdf" }, true],
  [{ tool: "load_skill", action: "load_skill name=pdf" }, true],
  [{ tool: "bash", action: 'bash command="cat skills/pdf/SKILL.md"' }, true],
  [{ tool: "Write", action: "Write path=skills/pdf/SKILL.md" }, false],
  [{ action: "use skillet 1" }, false],
  [{ tool: "Read", action: "Read file_path=/skills/pdf/SKILL.md" }, true],
  [{ tool: "read_file", action: "read_file path=skills/pdf/SKILL.md" }, true],
  [{ tool: "str_replace_editor", action: "str_replace_editor command=view path=pdf/SKILL.md" }, true],
  [{ tool: "sh", action: `sh cmd="cd skills && sed -n '1,80p' pdf/SKILL.md"` }, true],
  [{ tool: "sh", action: 'sh cmd="find . -name SKILL.md | xargs cat"' }, true],
  [{ tool: "sh", action: 'sh cmd="find . -name SKILL.md | head"' }, false],
  [{ tool: "sh", action: 'sh cmd="cat notes.txt; ls skills/*/SKILL.md"' }, false],
  [{ action: "cat pdf/SKILL.md", observation: "cat: pdf/SKILL.md: No such file or directory" }, false],
  [{ action: "ls; cat pdf/SKILL.md", observation: "a.txt\ncat: pdf/SKILL.md: No such file or directory" }, false],
  [{ action: "cat > new/SKILL.md <<EOF\nhi\nEOF" }, false],
  [{ action: "sed -i s/a/b/ pdf/SKILL.md" }, false],
  [{ action: "cat pdf/SKILL.md && python x.py", observation: "Exit code 1\n# PDF\nUse it.", failed: true }, true],
  [{ tool: "Glob", action: "Glob pattern=**/SKILL.md" }, false],
  [{ tool: "Skill", action: "Skill skill=pdf", observation: "Error: no skill is called pdf" }, false],
  [{ tool: "Read", action: "Read file_path=pdf/SKILL.md", failed: true }, false],
])("%j is a skill load: %s", (step, expected) => {
  expect(isSkillLoad(step)).toBe(expected);
});

test.each([
  ["abc", "abd", "The runs diverge at step 3: L did “c” where R did “d”."],
  ["ab", "abd", "The runs diverge at step 3: L had stopped where R did “d”."],
  ["abc", "aBd", "Their results differ from step 2, and the runs diverge at step 3: L did “c” where R did “d”."],
  ["abc", "abC", "The runs take the same actions throughout, but their results differ from step 3."],
  ["abc", "abc", "The runs take the same actions throughout."],
])("%s against %s", async (left, right, sentence) => {
  const runs = [runOf(left), runOf(right)];
  expect(describeDivergence(await diffRuns(runs), runs, ["L", "R"])).toBe(sentence);
});

test.each<[string, object, object, boolean]>([
  ["Bash", { command: "ls", description: "List files" }, { command: "ls", description: "See what is here" }, true],
  ["Bash", { command: "ls", description: 'Find "a b"', timeout: 5 }, { command: "ls", timeout: 5 }, true],
  [
    "Bash",
    { command: "ls", description: "List", timeout: 5 },
    { command: "ls", description: "List", timeout: 9 },
    false,
  ],
  ["Bash", { command: "ls", description: "List" }, { command: "ls -a", description: "List" }, false],
  ["Bash", { command: "tag description=old x=1" }, { command: "tag description=new x=1" }, false],
  ["Bash", { command: 'tag description="a b" x=1' }, { command: 'tag description="c d" x=1' }, false],
  ["exec", { cmd: "ls", justification: "To look" }, { cmd: "ls", justification: "To see" }, true],
  ["file_ticket", { description: "It is slow", title: "a" }, { description: "It is fast", title: "a" }, false],
])("%s with %j and with %j is the same action: %s", (tool, one, other, same) => {
  expect(actionKey(toolStep(tool, one)) === actionKey(toolStep(tool, other))).toBe(same);
});

test("calls whose input is not logged are told apart by their results, and loop only in the same words", async () => {
  const call = (description: string, observation: string): Step => ({
    ...toolStep("Terminal", { description }),
    observation,
  });
  const read = (observation: string): Step => ({ ...toolStep("Read File", null), observation });
  const told = async (...steps: Step[]): Promise<string> => {
    const runs = steps.map((step) => ({ steps: [step], loops: [] }));
    return describeDivergence(await diffRuns(runs), runs, ["L", "R"]);
  };
  expect(await told(call("Count the rows", "3"), call("See how long it is", "3"))).toContain(
    "same actions throughout.",
  );
  const trace = "Exit code 1\nTraceback (most recent call last):\n  File x\n    go()\nKeyError: 'a'";
  expect(await told(call("Count the rows", "3"), call("Count the rows", trace))).toBe(
    "The runs diverge at step 1: from Terminal, whose input is not logged, L got “3” where R got “Exit code 1 … KeyError: 'a'”.",
  );
  expect(await told(read("apples"), read("pears"))).toContain("diverge at step 1");
  expect(findLoops(["1", "2", "3"].map((result) => call("Run it", result)))).toEqual([]);
  expect(findLoops(["Unpack", "Install", "Copy"].map((words) => call(words, "")))).toEqual([]);
  expect(findLoops(["1", "1", "1"].map((result) => call("Run it", result)))).toHaveLength(1);
});

test.each([
  ["abcz", "axyz", "1|1 2|2 3|3 4|4"],
  ["abcdz", "axz", "1|1 2|2 3| 4| 5|3"],
  ["az", "axyz", "1|1 2|2 |3 |4"],
  ["a", "axy", "1|1 |2 |3"],
])("%s beside %s", async (left, right, rows) => {
  const runs = [runOf(left), runOf(right)];
  expect(
    sideBySide(await diffRuns(runs), runs)
      .rows.map(({ steps }) => steps.join("|"))
      .join(" "),
  ).toBe(rows);
});

test("side by side, every step is there once and in order, and the divergence has each run's next step", async () => {
  await fc.assert(
    fc.asyncProperty(letters, fc.array(letters, { minLength: 2, maxLength: 4 }), async (opening, rests) => {
      const runs = rests.map((rest) => runOf(opening + rest));
      const diff = await diffRuns(runs);
      const { rows, folds, firstDivergence: at } = sideBySide(diff, runs);
      expect(at).toBe(diff.firstDivergence);
      runs.forEach(({ steps }, run) => {
        expect(rows.flatMap((row) => row.steps[run] ?? [])).toEqual(steps.map((_, index) => index + 1));
        if (at !== null) expect(rows[at]!.steps[run]).toBe(at < steps.length ? at + 1 : null);
      });
      const all = [...folds, ...loneFolds(rows, folds, new Set())];
      const items = foldRows(rows.length, all);
      expect(items.filter((item) => typeof item !== "number")).toHaveLength(all.length);
      if (at !== null) expect(items).toContain(at);
    }),
    { numRuns: 500 },
  );
});

test("folds an identical opening and a loop's later turns, leaving context and the last step", async () => {
  const runs = [runOf("cdefgh"), runOf("cdefg" + "ab".repeat(14))];
  const { rows, folds } = await diffRuns(runs);
  expect(folds.map((fold) => describeFold(fold, rows, 1, runs[1]!.loops))).toEqual([
    "Steps 1–4: same actions and results",
    "Steps 8–32: steps 6–7 again (×14 in all)",
  ]);
});

test("folds cover no row twice, and never the first divergence", async () => {
  await fc.assert(
    fc.asyncProperty(letters, letters, async (left, right) => {
      const { rows, folds, firstDivergence } = await diffRuns([runOf(left), runOf(right)]);
      const items = foldRows(rows.length, folds);
      const covered = items.flatMap((item) =>
        typeof item === "number" ? [item] : [...rows.keys()].slice(item.start, item.end),
      );
      expect(covered).toEqual([...rows.keys()]);
      expect(items.filter((item) => typeof item !== "number")).toEqual(folds);
      if (firstDivergence !== null) expect(items).toContain(firstDivergence);
    }),
  );
});

test("outlines part where the alignment does", async () => {
  await fc.assert(
    fc.asyncProperty(letters, letters, letters, async (opening, left, right) => {
      const runs = [runOf(opening + left), runOf(opening + right)];
      const { firstDivergence } = await diffRuns(runs);
      const step = partingStep(outlineOf(runs[0]!.steps), outlineOf(runs[1]!.steps));
      expect(step).toBe(firstDivergence === null ? null : firstDivergence + 1);
    }),
  );
});

test("long actions that open alike are quoted from where they differ", async () => {
  const runs = ["3", "4"].map((last) => ({
    ...runOf("a"),
    steps: [{ tool: "Write", action: `Write ${"import something\n".repeat(9)}total = ${last}` }],
  }));
  expect(describeDivergence(await diffRuns(runs), runs, ["L", "R"])).toBe(
    "The runs diverge at step 1: L did “Write … import something total = 3” where R did “Write … import something total = 4”.",
  );
});
