import { expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { cluesOf, type StepClue } from "./clues";
import { toolStep } from "./from-tool-call";
import { findLoops } from "./markers";

const act = (action: string, observation = "Done."): Step => ({ action, observation });
const nothing = (action: string): Step => act(action, "Nothing happens.");
const skill = (name: string): Step => toolStep("Skill", { skill: name });

/** R did worse. */
function told(kind: StepClue["kind"], ...sides: Step[][]): string[] {
  const runs = sides.map((steps, at) => ({
    steps,
    loops: findLoops(steps),
    name: "LR"[at]!,
    worse: at === 1,
    stoppedByLimit: false,
  }));
  return cluesOf(runs).flatMap((clue) =>
    clue.kind === kind ? `${"LR"[clue.at.run]}${clue.at.step} ${clue.text}` : [],
  );
}

test.each<[StepClue["kind"], Step[], Step[], string[]]>([
  [
    "refusal",
    [act("take soap")],
    [act("look"), nothing("take soap")],
    ["R2 “take soap” gets “Nothing happens.” under R (step 2), but works under L (step 1)."],
  ],
  [
    "refusal",
    [act("take soap", "You are too far away."), act("take soap")],
    [nothing("take soap")],
    ["R1 “take soap” gets “Nothing happens.” under R (step 1), but “You are too far away.” under L (step 1)."],
  ],
  ["refusal", [act("take soap")], [nothing("take soap"), act("take soap")], []],
  ["refusal", [nothing("take soap")], [nothing("take soap")], []],
  ["refusal", [toolStep("Read File", null)], [{ ...toolStep("Read File", null), failed: true }], []],
  [
    "ending",
    [act("take soap")],
    [act("look"), ...Array<Step>(4).fill(nothing("take soap"))],
    ["R2 From step 2, R loops to the end (×4): “take soap” gets “Nothing happens.”."],
  ],
  [
    "ending",
    ["a", "b", "c", "d"].map((action) => act(action)),
    [{ action: "", thought: "It may take long.\n\nI will wait" }],
    ["R1 R stops after 1 step, where L takes 4. Its last words are “I will wait”."],
  ],
  ["ending", [act("a")], ["a", "b", "c", "d"].map((action) => act(action)), []],
  ["skill", [skill("pdf"), skill("xlsx")], [skill("pdf")], ["L2 L loads the skill “xlsx” (step 2), and R does not."]],
  [
    "skill",
    [act("look")],
    [act("cat skills/pdf/SKILL.md")],
    ["R1 R loads the skill “pdf” (step 1), and L loads no skill."],
  ],
  ["skill", [skill("pdf")], [act("cat skills/pdf/SKILL.md")], []],
  ["skill", [skill("pdf")], [act("cat skills/*/SKILL.md")], []],
  ["skill", [act("cat a/SKILL.md b/SKILL.md")], [skill("b"), skill("a")], []],
  [
    "rejections",
    [act("a")],
    [act("a"), act("b", "Invalid action"), nothing("c"), nothing("d")],
    ["R3 3 of 4 steps fail under R, 2 with “Nothing happens.”; under L, 0 of 1."],
  ],
  ["rejections", [nothing("a"), nothing("b")], [nothing("a"), nothing("b"), nothing("c")], []],
  [
    "omission",
    [act("take egg"), act("heat egg")],
    [act("take cup"), nothing("heat cup")],
    ["L2 L uses “heat” (from step 2), and R never does so with success."],
  ],
  ["omission", [{ action: "Paris" }], [{ action: "Lyon" }], []],
])("%s: %j against %j", (kind, left, right, clues) => {
  expect(told(kind, left, right)).toEqual(clues);
});
