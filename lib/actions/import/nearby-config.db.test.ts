import { afterEach, expect, test, vi } from "vitest";
import { bare, project } from "@/lib/testing/small-logs";

const STUDY = {
  "study/skillalign.yaml": `
experiment: household
set: { benchmark: alf }
imports:
  - { path: baseline/, set: { interface: none }, map: { reward: score } }
  - { path: "sweep-*", pattern: "sweep-{library_size}/{interface}.jsonl" }
  - { path: ../listed, set: { interface: full } }
`,
  "study/baseline/r.jsonl": bare([0, 0], { score: 1 }),
  "study/sweep-20/hint.jsonl": bare([1, 0]),
  "study/extra/workflow.jsonl": bare([0, 1]),
  "listed/r.jsonl": bare([0.5, 1]),
  "other/compressed.jsonl": bare([1, 0.5]),
};
const UNNAMED = { experiment: undefined };

afterEach(() => void vi.restoreAllMocks());

test.each(["study/baseline", "study/baseline/r.jsonl", "study/sweep-20", "listed"])(
  "%s, imported again by itself, keeps what skillalign.yaml gave it",
  async (part) => {
    const { load, rewards, at } = await project(STUDY);
    await load("study");
    if (part === "listed") vi.spyOn(process, "cwd").mockReturnValue(at("study"));
    expect(await load(part)).toMatchObject({ logs: { added: 0, replaced: 0, unchanged: 1 }, problems: [] });
    expect(await rewards()).toEqual({ "alf none": [1, 1], "alf 20 hint": [1, 0], "alf full": [0.5, 1] });
  },
);

test("logs that it does not list go to its experiment, without its options", async () => {
  const { load, at } = await project(STUDY);
  expect(await load("study/extra", {}, UNNAMED)).toMatchObject({
    experiment: "household",
    conditions: [{ condition: { benchmark: "unknown", interface: "workflow" } }],
  });
  expect((await load("other", {}, UNNAMED)).experiment).toBe("default");
  vi.spyOn(process, "cwd").mockReturnValue(at("study"));
  expect((await load("other", {}, UNNAMED)).experiment).toBe("household");
});

test("a folder's own file names the experiment, and the command line beats both", async () => {
  const { load } = await project({ ...STUDY, "study/baseline/skillalign.yaml": "experiment: inner" });
  expect(await load("study/baseline", { set: { benchmark: "web" } }, UNNAMED)).toMatchObject({
    experiment: "inner",
    conditions: [{ condition: { benchmark: "web", interface: "none" }, reward: 1 }],
  });
});

test("it does not reach what an import of its folder passes over, such as the demo", async () => {
  const { load, rewards } = await project({
    "skillalign.yaml": "set: { interface: full }",
    ".skillalign/demo/hint.jsonl": bare([1]),
  });
  await load(".skillalign/demo");
  expect(await rewards()).toEqual({ hint: [1] });
});
