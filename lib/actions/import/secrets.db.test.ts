import { expect, test } from "vitest";
import { planUpload } from "@/lib/actions/upload/plan";
import { tempFolder, testLocation } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";

// Invented, and recognised only by their capitals.
const [FIRST, SECOND] = ["q", "z"].map((letter) => `AIza${`${letter}7X`.repeat(11)}Ab`) as [string, string];
const holds = (shown: unknown, key: string) => JSON.stringify(shown).toLowerCase().includes(key.toLowerCase().slice(4));

test("a key in an interface is masked, and two such interfaces stay two", async () => {
  const { report, episodes } = await imported({
    "a.csv": `task_id,interface,reward\na,Hint ${FIRST},0\na,Hint ${SECOND},1\na,Workflow With A Long Plain Name,1\n`,
  });
  expect(episodes.map((each) => each.interface)).toEqual([
    expect.stringMatching(/^hint \[masked\] #/),
    expect.stringMatching(/^hint \[masked\] #/),
    "workflow with a long plain name",
  ]);
  expect([report.conditions.length, holds(report.conditions, FIRST)]).toEqual([3, false]);
});

test("a key in a field's name is masked in the lists of fields", async () => {
  const record = JSON.stringify({ task_id: "a", reward: 1, quota: { [FIRST]: [3] } });
  const { report } = await imported({ "a.jsonl": record });
  expect(report.formats[0]!.fields).toEqual(["task_id", "reward", "quota.[masked]"]);
  const upload = { location: await testLocation(), folder: tempFolder({ "received/a.jsonl": record }), request: {} };
  expect(holds((await planUpload(upload)).preview, FIRST)).toBe(false);
});
