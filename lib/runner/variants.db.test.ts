import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeCards } from "@/lib/actions/cards/make-cards";
import { importPaths } from "@/lib/actions/import/import-paths";
import { jsonLines, testLocation, writeFiles } from "@/lib/testing/database";
import { episodesOf } from "@/lib/testing/imported";
import { agent, ONE_RUN, study } from "@/lib/testing/run-plan";
import { openExperiment } from "@/lib/views/experiment/open";

/** The rewards of each interface and value of `factor` after an import, which must have found no other factor. */
async function conditionsIn(paths: string[], factor: string) {
  const location = await testLocation();
  expect((await importPaths({ location, paths: paths.map((path) => ({ path })) })).problems).toEqual([]);
  const found: Record<string, unknown[]> = {};
  for (const episode of await episodesOf(await openExperiment(location))) {
    const { [factor]: value = "-", ...others } = (episode.factors ?? {}) as Record<string, string>;
    expect(others).toEqual({});
    (found[`${episode.interface} ${value}`] ??= []).push(episode.reward);
  }
  return found;
}

const skill = (word: string) => `---\nname: fold\ndescription: Folds ${word}.\n---\n\n1. Fold it.\n`;
const FOLD = "skills/fold/SKILL.md";
const command = agent('console.log(JSON.stringify({ reward: Number(request.context.includes("well")) }))');
const OF_SKILLS = { ...ONE_RUN, command, cards: undefined, skills: "skills" };

test("an edit runs the new text, keeps the old apart, and undoing it runs nothing", async () => {
  const { run, folder, file, prepare } = study(
    { ...OF_SKILLS, interfaces: ["none", "hint"] },
    { [FOLD]: skill("badly") },
  );
  expect((await run()).ran).toBe(2);
  writeFiles(folder, { [FOLD]: skill("well") });
  const [{ was, now }] = (await prepare()).earlier as [{ factor: string; was: string; now: string }];
  expect((await run()).ran).toBe(1);
  expect(await conditionsIn([file("episodes.jsonl")], "skill_version")).toEqual({
    "none -": [0],
    [`hint ${was}`]: [0],
    [`hint ${now}`]: [1],
  });
  writeFiles(folder, { [FOLD]: skill("badly") });
  expect((await run()).ran).toBe(0);
});

test("the old and the new text stay apart when they are in two logs", async () => {
  const studies = ["badly", "well"].map((word) => study(OF_SKILLS, { [FOLD]: skill(word) }));
  for (const { run } of studies) await run();
  const found = await conditionsIn(
    studies.map(({ file }) => file("episodes.jsonl")),
    "skill_version",
  );
  expect(Object.values(found).sort()).toEqual([[0], [1]]);
});

test("cards that are older than their skill are refused", async () => {
  const { run, folder, file } = study({ ...ONE_RUN, cards: "made.jsonl" }, { [FOLD]: skill("badly") });
  await makeCards({ folder: file("skills"), output: file("made.jsonl") });
  await run();
  writeFiles(folder, { [FOLD]: skill("well") });
  await expect(run()).rejects.toThrow("holds the old text of 1 skill, such as skills/fold/SKILL.md");
});

test("a model's views are not silently swapped for extracted ones after an edit", async () => {
  const { prepare, folder, file } = study({ ...OF_SKILLS, cards: "made.jsonl" }, { [FOLD]: skill("badly") });
  await prepare();
  const written = readFileSync(file("made.jsonl"), "utf8").replaceAll('"extraction"', '"model"');
  writeFiles(folder, { "made.jsonl": written, [FOLD]: skill("well") });
  await expect(prepare()).rejects.toThrow('"fold" has changed since a model wrote its views');
});

test("a skill that a variant leaves out is dropped from listed candidates, even as the only one", async () => {
  const sources = { type: "file", name: "oracle", path: "l.csv" };
  const variants = { all: {}, less: { without: "fold" } };
  const files = { [FOLD]: skill("well"), "l.csv": "task_id,skills\n007,fold\n" };
  const { candidates } = study({ ...OF_SKILLS, sources: [sources, "bm25"], variants, keep: "fold" }, files);
  expect(await candidates()).toEqual(["fold", "fold", "", ""]);
});

test("a log from before versions resumes, and its episodes stay repeats of the new ones", async () => {
  const { run, log, folder, file } = study({ ...OF_SKILLS, repeats: 2 }, { [FOLD]: skill("well") });
  await run();
  writeFiles(folder, { "episodes.jsonl": jsonLines([{ ...log()[0], skill_version: undefined }]) });
  expect((await run()).ran).toBe(1);
  expect(await conditionsIn([file("episodes.jsonl")], "skill_version")).toEqual({ "hint -": [1, 1] });
});

test("variants come from git, folders and leaving a skill out, and differ in no other factor", async () => {
  const variants = { old: { git: "HEAD" }, new: null, draft: { skills: "draft" }, less: { without: "fold" } };
  const { run, log, folder, file, prepare } = study(
    { ...OF_SKILLS, variants },
    { [FOLD]: skill("badly"), "skills/iron.md": "Irons shirts.", "draft/fold/SKILL.md": skill("very well") },
  );
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], { cwd: folder }).toString();
  git("init", "-q");
  git("add", "skills");
  git("commit", "-qm", "Add skills");
  writeFiles(folder, { [FOLD]: skill("well") });
  const before = readdirSync(folder);
  expect((await prepare({ dryRun: true })).pending).toHaveLength(4);
  expect(readdirSync(folder)).toEqual(before);

  await run();
  expect(log().map(({ skills }) => skills.join())).toEqual(["fold,iron", "fold,iron", "fold", "iron"]);
  expect(git("status", "--porcelain", "skills")).toBe(` M ${FOLD}\n`);
  const rewards = { "hint old": [0], "hint new": [1], "hint draft": [1], "hint less": [0] };
  expect(await conditionsIn([file("episodes.jsonl")], "variant")).toEqual(rewards);

  const earlier = `hint new@${log()[1].skill_version}`;
  writeFiles(folder, { [FOLD]: skill("poorly") });
  expect((await run()).ran).toBe(1);
  expect(await conditionsIn([file("episodes.jsonl")], "variant")).toEqual({
    ...rewards,
    "hint new": [0],
    [earlier]: [1],
  });
  writeFiles(folder, { [FOLD]: skill("well") });
  expect((await run()).ran).toBe(0);
  expect(await conditionsIn([file("episodes.jsonl")], "variant")).toMatchObject(rewards);

  const ref = "HEAD; touch made $(touch made)";
  writeFiles(folder, {
    "plan.yaml": JSON.stringify({ benchmark: "b", backends: "m", ...OF_SKILLS, variants: { a: { git: ref } } }),
  });
  await expect(run()).rejects.toThrow(`git has no commit "${ref}"`);
  expect(existsSync(file("made"))).toBe(false);
});

test("an interface of the user's own shows their text in the usual frame", async () => {
  const { run, log } = study(
    { ...OF_SKILLS, interfaces: "terse", views: { terse: "terse" } },
    { [FOLD]: skill("badly"), "terse/fold.md": "Fold well." },
  );
  await run();
  const context = expect.stringMatching(/^Skills are .*\n\n<skill name="fold">\nFold well.\n<\/skill>\n$/);
  expect(log()).toMatchObject([{ interface: "terse", reward: 1, context }]);
});

test("a pilot and its shards are one study, with each episode once", async () => {
  const tasks = jsonLines([0, 1, 2, 3].map((task_id) => ({ task_id })));
  const { run, file } = study(
    { ...OF_SKILLS, tasks: "t.jsonl", output: "out/e.jsonl" },
    { [FOLD]: skill("well"), "t.jsonl": tasks },
  );
  const ran = [];
  for (const portion of [{ limit: 1 }, { shard: { index: 1, count: 2 } }, { shard: { index: 2, count: 2 } }, {}]) {
    ran.push((await run({ portion })).ran);
  }
  expect(ran).toEqual([1, 1, 2, 0]);
  expect(await conditionsIn([file("out")], "skill_version")).toEqual({ "hint -": [1, 1, 1, 1] });
});
