import { expect, test } from "vitest";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf, solving } from "@/lib/testing/records";
import { loadSelection } from "../experiment/study";
import { overviewView } from "./page";

async function findingsOf(records: object[], raw: RawOptions = {}) {
  const experiment = await experimentWith(records);
  const { findings, across, gaps } = await overviewView(
    experiment,
    await loadSelection(experiment, selectionOptions(raw)),
    raw,
  );
  return Object.fromEntries([...findings, ...across, ...gaps].map((finding) => [finding.kind, finding]));
}

test("the findings name the leader, the cheapest that keeps up, and what is worse than no skills", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, solving(20, 40)),
    ...recordsOf({ interface: "hint", context_tokens: 80 }, solving(33, 40)),
    ...recordsOf({ interface: "compressed", context_tokens: 400 }, solving(36, 40)),
    ...recordsOf({ interface: "full", context_tokens: 9000 }, solving(10, 40)),
  ]);
  expect(found.best).toMatchObject({
    tone: "neutral",
    headline:
      "“compressed” scores highest, 90.0% on 40 tasks, but is not significantly different from “hint”, which comes next.",
    detail: expect.stringMatching(/\+7\.5 points, .* adjusted p = 0\.250\.$/),
  });
  expect(found.cheapest!.headline).toMatch(/^“hint” costs less than “compressed”, but may lose up to 19\.9 points\.$/);
  expect(found.cheapest!.detail).toContain("80 context tokens a task, against 400");
  expect(found.worse).toMatchObject({ tone: "bad", headline: "“full” is worse than “none”." });
  expect(found.better!.headline).toBe("“compressed” and “hint” are better than “none”.");
  expect(Object.keys(found).sort()).toEqual(["best", "better", "cheapest", "no-repeats", "power", "worse"]);
});

test("a difference that the test does not support gets no colour", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, solving(10, 20)),
    ...recordsOf({ interface: "full" }, solving(5, 20)),
  ]);
  expect(found["not-worse"]!.headline).toBe("“full” is not significantly different from “none”.");
  expect(found["not-worse"]!.detail).toMatch(/^The change is −25\.0 points/);
  expect(Object.values(found).map(({ tone }) => tone)).not.toContain("bad");
  expect(found["no-cost"]).toBeDefined();
});

test("it is pointed out when the policy for unscored episodes decides the winner", async () => {
  const records = [
    ...recordsOf({ interface: "none" }, [1, 1, 1, 0]),
    ...recordsOf({ interface: "full" }, [1, 1, null, null]),
  ];
  for (const unscored of ["exclude", "zero"]) {
    const found = await findingsOf(records, { unscored });
    expect(found["policy-disagrees"]!.detail).toBe("With them left out “full” leads; with them scored 0 “none” leads.");
    expect(found.unscored!.headline).toBe("2 of 8 episodes have no score.");
  }
});

test("different tasks are flagged until only the shared ones are used", async () => {
  const records = [
    ...recordsOf({ interface: "none" }, [1, 1, 0, 0]),
    ...recordsOf({ interface: "full" }, [1, 0, [], []]),
  ];
  expect((await findingsOf(records))["uneven-tasks"]).toMatchObject({
    tone: "warn",
    evidence: [{ query: { shared_tasks: 1 } }],
  });
  const shared = await findingsOf(records, { shared_tasks: "1" });
  expect(shared["uneven-tasks"]).toBeUndefined();
  expect(shared.best!.headline).toMatch(/^“none” scores highest, 100\.0% on 2 tasks/);
});

test("a leader that owes its mean to easier tasks is said to lose on the shared ones", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, solving(20, 60)),
    ...recordsOf({ interface: "full" }, solving(10, 20)),
  ]);
  expect(found.best!.headline).toContain("but on the 20 tasks that both have it is worse than “none”");
});

test("a lead that is tested on fewer tasks than the leader has says on how many", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, solving(0, 10)),
    ...recordsOf({ interface: "full" }, solving(20, 20)),
  ]);
  expect(found.best!.headline).toContain("on 20 tasks, and on the 10 tasks that both have it is better");
});

test("several blocks are counted, never pooled", async () => {
  const found = await findingsOf(
    [
      ...recordsOf({ interface: "none" }, solving(10, 20)),
      ...recordsOf({ interface: "full", source: "all" }, solving(0, 20)),
      ...recordsOf({ interface: "full", source: "top" }, solving(20, 20)),
    ],
    { scope: "all" },
  );
  expect(found["worse-elsewhere"]!.headline).toBe("“full” is worse than “none” in 1 of 2 blocks where it ran.");
  expect(found.leaders!.headline).toBe("The highest reward goes to “none” in 1 of 2 blocks and “full” in 1.");
  expect(found["worse-elsewhere"]!.evidence[0]!.query).toMatchObject({
    block: '["unknown","unknown","all",null]',
    interface: "full",
  });
});

test("a cost that fewer tasks report than the reward says so", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, [1, [], []]),
    ...recordsOf({ interface: "none", input_tokens: 10 }, [[], 0, 0]),
    ...recordsOf({ interface: "full", input_tokens: 90 }, [1, 1, 0]),
  ]);
  expect(found.cheapest!.detail).toMatch(/\. The cost of “none” is known for 2 of 3 tasks\.$/);
});

test("a cheaper interface is as good only when the whole interval lies within a twentieth of the range", async () => {
  const cheapest = async (tasks: number) =>
    (
      await findingsOf([
        ...recordsOf({ interface: "hint", context_tokens: 80 }, solving(tasks / 2 - 1, tasks)),
        ...recordsOf({ interface: "full", context_tokens: 9000 }, solving(tasks / 2, tasks)),
      ])
    ).cheapest!.headline;
  expect(await cheapest(10)).toMatch(/^“hint” costs less than “full”, but may lose up to 40\.4 points/);
  expect(await cheapest(400)).toBe("“hint” is the cheapest that is as good as “full”, to within 5.0 points.");
});

test("unscored episodes are counted with their cause", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, [1, 1, null]),
    ...recordsOf({ interface: "full", error: "429", error_kind: "rate-limit" }, [0, 0]),
  ]);
  expect(found.unscored!.detail).toContain("2 stopped by a rate limit and 1 with no reward in the log");
});

test("a single 7 among rewards of 0 and 1 is named", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, [1, 0, 1, 0]),
    ...recordsOf({ interface: "full" }, [1, 7, 0, 1]),
  ]);
  expect(found["odd-reward"]!.detail).toContain("7 for task task-2 under full");
});

test("a study that could miss any change says that it is too small", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, [1, 0, 1]),
    ...recordsOf({ interface: "full" }, [0, 1, 1]),
  ]);
  expect(found.power!.headline).toBe("The study is too small to detect a change.");
});

test("episodes that lack the compared metric are counted, though they have a reward", async () => {
  const trajectory = [{ action: "look" }];
  const records = [
    ...recordsOf({ interface: "none", retries: 1, trajectory }, [1, 0, 1, 0]),
    ...recordsOf({ interface: "full", retries: 2, trajectory }, [1, 1, 1, 1]),
    ...recordsOf({ interface: "full", repeat: 1 }, [0, 0, 0]),
  ];
  const { unmeasured } = await findingsOf(records, { metric: "retries" });
  expect(unmeasured).toMatchObject({ tone: "warn", headline: "3 of 11 episodes have no value of retries." });
  expect(await findingsOf(records)).not.toHaveProperty("unmeasured");
});

test("five tasks that all changed alike are too few as well", async () => {
  const found = await findingsOf([
    ...recordsOf({ interface: "none" }, [0, 0, 0, 0, 0]),
    ...recordsOf({ interface: "full" }, [1, 1, 1, 1, 1]),
  ]);
  expect(found.power!.headline).toBe("The study is too small to detect a change.");
});
