import { expect, test } from "vitest";
import { selectionOptions } from "@/lib/study/parse-options";
import { jsonLines } from "@/lib/system/json-lines";
import { card } from "@/lib/testing/cards";
import { imported } from "@/lib/testing/imported";
import { loadSelection } from "../experiment/study";
import { loadExamples } from "./examples";

test("a library is ranked against each task, and a retrieved list keeps its order", async () => {
  const summaries: Record<string, string> = { k: "Boils a kettle.", l: "Sweeps floors." };
  const skills = [..."abcdefghijkl"];
  const episodes = ["all", "mine", "top"].flatMap((source) =>
    ["hint", "full"].flatMap((shown) =>
      ["Fill the kettle.", "Clean the floors."].map((task, at) => ({
        ...{ task_id: `t${at}`, task, source, interface: shown, reward: at },
        skills: source === "top" ? skills.slice(at) : skills,
      })),
    ),
  );
  const { experiment } = await imported({
    "runs.jsonl": jsonLines(episodes),
    "cards.jsonl": jsonLines(
      skills.map((id) =>
        card(`folder-${id}`, { full: `---\nname: ${id}\n---\n`, summary: summaries[id] ?? "Something else." }),
      ),
    ),
  });
  const { examples } = await loadExamples(experiment, await loadSelection(experiment, selectionOptions()));
  expect(examples[0]!.situation.candidates!.named[0]!.card!.hint).toBe("Hint of folder-k.");
  expect(examples.map(({ situation }) => situation.candidates!.named.map(({ id }) => id).join(""))).toEqual([
    ...["kabcdefghi", "labcdefghi", "kabcdefghi", "labcdefghi"],
    ...["abcdefghij", "bcdefghijk"],
  ]);
});
