import { expect, test } from "vitest";
import type { TasksChart } from "@/lib/charts/kinds/tasks/chart";
import type { TransferChart } from "@/lib/charts/kinds/transfer/chart";
import { layOutFigure } from "@/lib/charts/print/figure-scene";
import type { RawOptions } from "@/lib/study/options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf, solving } from "@/lib/testing/records";
import { reportView } from "../report/report";
import { outputView } from "./output";
import { outputSpec } from "./output-spec";

/** The later a backend's letter, the more tasks it has. */
const MANY = [..."abcdefghijklmn"].flatMap((backend, rank) =>
  ["none", "hint", "compressed", "workflow", "full"].flatMap((name, better) =>
    recordsOf({ interface: name, backend }, solving(3 + better, 14 + rank)).map((each, at) => ({
      ...each,
      category: `kind-${at % 4}`,
      context_tokens: 100 * better,
    })),
  ),
);

async function drawn(records: object[], raw: RawOptions) {
  const output = await outputView(await experimentWith(records), outputSpec({ preset: "acl-column", ...raw }), "one");
  if (!("figure" in output)) throw new Error("not a figure");
  return { ...output, ...(await layOutFigure(output.figure, output.spec)) };
}

test.each(["results", "cost", "transfer", "categories", "tasks", "labels"])(
  "the %s figure of 14 backends fits a column's page, and names what it leaves out",
  async (figure) => {
    const { scene, caption, warning } = await drawn(MANY, { figure });
    expect(scene.height).toBeLessThanOrEqual(7.81 * 72);
    expect(Math.min(...scene.labels.map(({ size }) => size))).toBeGreaterThanOrEqual(7);
    const shown = new Set(scene.labels.map(({ text }) => text).filter((text) => /^[a-n]$/.test(text)));
    expect(shown).toContain("n");
    const [, listed = "", more = 0] = /Left out: (.*?)(?: and (\d+) more)?\.$/.exec(caption) ?? [];
    const named = listed.match(/\b[a-n]\b/g) ?? [];
    expect(named.filter((name) => shown.has(name))).toEqual([]);
    expect(shown.size + named.length + Number(more)).toBe(14);
    expect(warning === undefined).toBe(shown.size === 14);
  },
);

test("a height of one's own, an overall difference and the report keep every backend", async () => {
  const tall = await drawn(MANY, { figure: "tasks", preset: "acl-wide", height: 24 });
  expect((tall.figure.content as TasksChart).panels).toHaveLength(14 * 4);
  const overall = await drawn(MANY, { figure: "transfer", across: "backend" });
  expect((overall.figure.content as TransferChart).panels[0]!.rows).toHaveLength(4 * (1 + 14));
  const { outputs } = await reportView(await experimentWith(MANY), { preset: "acl-column" });
  expect(outputs.filter(({ caption }) => caption.includes("lack of room"))).toEqual([]);
});

const run = (name: string, actions: string[], observation = "") => ({
  interface: name,
  task_id: "t",
  reward: name === "none" ? 1 : 0,
  trajectory: actions.map((action) => ({ action, observation })),
});

test("where two runs go separate ways, a case study and the report set their steps beside each other", async () => {
  const records = [
    run("none", ["look", "open door", "walk north", "end"]),
    run("full", ["look", "read", "think", "end"]),
  ];
  const { blocks } = await reportView(await experimentWith(records), {});
  for (const study of [(await drawn(records, { figure: "trajectory" })).figure.content, blocks[0]!.hurt[0]!.study!]) {
    const rows = "rows" in study ? study.rows : [];
    expect(rows.map(({ left, right }) => `${left?.number} ${right?.number}`)).toEqual(["1 1", "2 2", "3 3", "4 4"]);
  }
});

test("a case study ends where the page does, unless its last row is named", async () => {
  const wordy = (word: string) => Array.from({ length: 9 }, (_, at) => `${word}${at} ${"WWWWWWWW ".repeat(30)}`);
  const records = ["none", "full"].map((name) => run(name, wordy(name), "MMMMMMMM ".repeat(30)));
  const usual = await drawn(records, { figure: "trajectory" });
  expect([usual.spec.to! < 8, usual.warnings]).toEqual([true, []]);
  expect((await drawn(records, { figure: "trajectory", to: 8 })).warnings).toEqual([expect.stringContaining("a page")]);
});

test("a run with nothing to be compared with is shown or named like any other", async () => {
  const alone = recordsOf({ interface: "none", backend: "z" }, solving(3, 40));
  const { scene, caption } = await drawn([...MANY, ...alone], { figure: "results" });
  const shown = new Set(scene.labels.map(({ text }) => text).filter((text) => /^[a-z]$/.test(text)));
  const [, listed = "", more = 0] = /Left out: (.*?)(?: and (\d+) more)?\.$/.exec(caption)!;
  expect(shown.size + listed.match(/\b[a-z]\b/g)!.length + Number(more)).toBe(15);
});
