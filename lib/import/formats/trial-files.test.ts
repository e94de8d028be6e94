import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { jsonLines } from "@/lib/system/json-lines";
import { tempFolder, testLocation } from "@/lib/testing/database";
import type { Files } from "@/lib/testing/files";
import { episodesOf } from "@/lib/testing/imported";
import { atif } from "@/lib/testing/log-parts";
import { openExperiment } from "@/lib/views/experiment/open";
import { benchflowResult } from "./benchflow/sample";
import { harborResult } from "./harbor/sample";

const said = (message: string) => atif([{ source: "agent", message }]);
const BENCHFLOW = { "job/a/result.json": benchflowResult("a") };
const HARBOR = { "job/a/result.json": harborResult("a"), "job/a/agent/trajectory.json": said("First.") };

const LINKS: [link: string, trial: Files, content: Files[string]][] = [
  ["trainer/atif.json", BENCHFLOW, said("Linked.")],
  ["trajectory/acp_trajectory.jsonl", BENCHFLOW, jsonLines([{ type: "agent_message", text: "Linked." }])],
  ["agent/trajectory.cont-1.json", HARBOR, said("Linked.")],
];

async function importLinked(link: string, files: Files, target: string) {
  const [folder, location] = [tempFolder(files), await testLocation()];
  mkdirSync(path.dirname(`${folder}/job/a/${link}`), { recursive: true });
  symlinkSync(`${folder}/${target}`, `${folder}/job/a/${link}`);
  const { problems } = await importPaths({ location, paths: [{ path: `${folder}/job` }] });
  return { problems, episodes: await episodesOf(await openExperiment(location)) };
}

test.each(LINKS)("%s is not read through a link that leaves the trial", async (link, trial, content) => {
  const { episodes, problems } = await importLinked(link, { ...trial, "private/log": content }, "private/log");
  expect(episodes.map((episode) => [episode.reward, episode.trajectory])).toEqual([[1, undefined]]);
  expect(problems[0]!.message).toContain("leads out of the trial's folder");
});

test.each(LINKS)("%s is read through a link within the trial", async (link, trial, content) => {
  const { episodes, problems } = await importLinked(link, { ...trial, "job/a/log": content }, "job/a/log");
  expect([episodes[0]!.output, problems]).toEqual(["Linked.", []]);
});
