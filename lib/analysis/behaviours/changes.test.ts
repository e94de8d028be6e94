import { expect, test } from "vitest";
import { seededRandom, type Random } from "@/lib/stats/random";
import { selectionOptions } from "@/lib/study/parse-options";
import { episode, studyOf } from "@/lib/testing/study";
import { select } from "../selection";
import { candidatesOf } from "./candidates";
import { judged, measurer, ranked } from "./changes";
import { addSighting, noSightings } from "./sightings";

interface Run {
  name: string;
  task: number;
  reward: number;
  /** The behaviours of each step. */
  steps: string[][] | null;
}

function rowsOf(runs: Run[]) {
  const study = studyOf(runs.map(({ name, task, reward }) => episode({ interface: name, taskId: `t${task}`, reward })));
  const seen = new Map(study.conditions.map((outcomes) => [outcomes, noSightings(outcomes)]));
  for (const [{ episodeId }, sightings] of seen) {
    episodeId.forEach((id, at) => {
      const { steps } = runs[id - 1]!;
      sightings.lengths[at] = steps?.length ?? -1;
      for (const name of new Set(steps?.flat())) {
        addSighting(sightings, name, at, steps!.findIndex((step) => step.includes(name)) + 1);
      }
    });
  }
  const [block] = select(study, selectionOptions({})).blocks;
  return judged(candidatesOf(block!, seen).flatMap(measurer(block!, seen)));
}

const VERBS = 60;

/** Each task has its own habits, and failing runs are twice as long. `plant` may change a run. */
function simulated(seed: string, tasks: number, repeats: number, plant?: (run: Run, random: Random) => void): Run[] {
  const random = seededRandom(seed);
  return Array.from({ length: tasks }, (_, task) => {
    const [ease, habit] = [0.5 + 0.45 * random(), Math.floor(random() * 6)];
    return ["none", "full"].flatMap((name) =>
      Array.from({ length: repeats }, () => {
        const reward = Number(random() < ease);
        const steps = Array.from({ length: Math.floor((6 + 6 * random()) * (2 - reward)) }, () => [
          `verb:v${Math.floor(VERBS * random() ** 2) + habit}`,
        ]);
        const run = { name, task, reward, steps };
        plant?.(run, random);
        return run;
      }),
    );
  }).flat();
}

test.each([
  [6, 3],
  [10, 5],
  [40, 1],
  [40, 3],
  [140, 1],
])("noise on %i tasks with %i repeats gives a finding in at most 5% of studies", (tasks, repeats) => {
  const studies = 60;
  const withFinding = Array.from({ length: studies }, (_, seed) =>
    rowsOf(simulated(`noise ${seed}`, tasks, repeats)),
  ).filter((rows) => rows.some(({ change, harm }) => change.verdict !== "unclear" || harm.verdict !== "unclear"));
  expect(withFinding.length / studies).toBeLessThanOrEqual(0.05);
});

test("a planted cause ranks first among the hurt runs, and what the interface always brings is no finding there", () => {
  for (let seed = 0; seed < 20; seed++) {
    const rows = rowsOf(
      simulated(`planted ${seed}`, 140, 1, (run, random) => {
        if (run.name !== "full") return;
        run.steps![0]!.push("skill:manual");
        if (random() > 0.3) return;
        run.steps![3]!.push("error:Wrong shelf");
        run.reward = 0;
      }),
    );
    expect(rows.slice(0, 2).map(({ name, change }) => [name, change.verdict])).toEqual([
      ["skill:manual", "more"],
      ["error:Wrong shelf", "more"],
    ]);
    expect(ranked(rows, "harm")[0]).toMatchObject({ name: "error:Wrong shelf", harm: { verdict: "more" } });
    expect(rows[0]!.harm.verdict).toBe("unclear");
  }
});

const paired = (tasks: number, make: (name: string, task: number) => Pick<Run, "reward" | "steps">): Run[] =>
  ["none", "full"].flatMap((name) => Array.from({ length: tasks }, (_, task) => ({ name, task, ...make(name, task) })));

test("what hurt runs do only after their twins have finished is counted, and is no finding", () => {
  const rows = rowsOf(
    paired(40, (name, task) =>
      name === "full" && task < 20 ? { reward: 0, steps: [[], [], ["verb:wander"]] } : { reward: 1, steps: [[], []] },
    ),
  );
  expect(rows).toMatchObject([
    { change: { verdict: "more" }, harm: { verdict: "unclear" }, contrast: { hurt: { runs: 0 }, whole: { runs: 20 } } },
  ]);
});

test("behaviours of the same episodes count once, rare ones are not tested, and no trajectory is unknown", () => {
  const rows = rowsOf(
    paired(13, (name, task) => ({
      reward: 1,
      steps:
        name === "none" && task === 12
          ? null
          : [
              [
                ...(name === "full" && task >= 4 ? ["tool:Edit", "error:Denied"] : []),
                ...(task < 4 ? ["tool:Rare"] : []),
              ],
            ],
    })),
  );
  expect(rows).toMatchObject([
    {
      name: "error:Denied",
      same: ["tool:Edit"],
      own: { count: 8, episodes: 12 },
      baseline: { count: 0, episodes: 12 },
      // Eight tasks of eight moved one way.
      change: { pAdjusted: expect.closeTo(2 / 2 ** 8), verdict: "more" },
    },
  ]);
});

test("a behaviour of every repeat on one side and none on the other has the exact chance of that in each task", () => {
  const once = paired(3, (name) => ({ reward: 1, steps: [name === "full" ? ["tool:Edit"] : []] }));
  // Of the 20 ways to choose three of a task's six episodes, one takes those with the behaviour.
  expect(rowsOf([...once, ...once, ...once])[0]!.delta.p).toBeCloseTo(2 / 20 ** 3, 12);
});
