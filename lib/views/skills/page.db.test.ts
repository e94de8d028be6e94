import { expect, test } from "vitest";
import { listCards, readCards, writeCards } from "@/lib/db/cards";
import { loadTokenCounter } from "@/lib/llm/tokens";
import { renderContext } from "@/lib/skills/render";
import { selectionOptions } from "@/lib/study/parse-options";
import { card } from "@/lib/testing/cards";
import { experimentWith, reopened } from "@/lib/testing/database";
import { loadSelection } from "../experiment/study";
import { skillsView } from "./page";

const CARDS = [card("boil"), card("fold", { full: "Fold, and never boil.\0" }), card("iron")];
const EPISODES = [
  ...[1, 0, 0].map((reward, task) => ({ interface: "none", task_id: `t${task}`, reward })),
  ...[0, 1, 1].map((reward, task) => ({
    interface: "hint",
    task_id: `t${task}`,
    reward,
    skills: task === 2 ? ["fold"] : ["iron", "fold"],
  })),
];

async function viewer(cards = CARDS) {
  const experiment = await experimentWith(EPISODES);
  await writeCards(experiment, "cards.jsonl", cards);
  return async (query = {}) => {
    const now = await reopened(experiment);
    return skillsView(now, await loadSelection(now, selectionOptions(query)), query);
  };
}

test("a file's cards replace its earlier ones and those of the same id, and an unchanged file writes nothing", async () => {
  const experiment = await experimentWith(EPISODES);
  await writeCards(experiment, "first", CARDS);
  expect(await writeCards(experiment, "first", CARDS)).toBe(false);
  expect(await readCards(experiment)).toEqual(CARDS);
  await writeCards(experiment, "second", [card("iron", { hint: "New." })]);
  await writeCards(experiment, "first", [card("boil")]);
  expect((await listCards(experiment)).map(({ id, summary }) => [id, summary])).toEqual([
    ["boil", "Hint of boil."],
    ["iron", "New."],
  ]);
});

test("lists skills by how often they were candidates, and shows how those tasks went", async () => {
  const { list, skill } = await (await viewer())({ skill: "iron" });
  expect(list.items.map(({ id, tasks }) => [id, tasks])).toEqual([
    ["fold", 3],
    ["iron", 2],
    ["boil", 0],
  ]);
  const { columns, sections } = skill!.outcomes!.effects!;
  expect(
    sections[0]!.rows.map((row) => Object.fromEntries(row.map(({ text }, at) => [columns[at]!.heading, text]))),
  ).toMatchObject([{ Interface: "hint", Tasks: "2", Helped: "1", Hurt: "1", Change: "0.0" }]);
  expect(skill!.outcomes).toMatchObject({
    tasks: [
      { id: "t0", rewards: [1, 0] },
      { id: "t1", rewards: [0, 1] },
    ],
  });
});

test("the cost of all skills is that of the rendered library, and k is held to its size", async () => {
  const count = await loadTokenCounter();
  const { k, costs } = await (await viewer())({ k: "9" });
  expect(k).toBe(3);
  for (const cost of costs) expect(cost.all).toBe(count(renderContext(CARDS, cost.interface)));
});

test("search reads the whole text, and puts a match in the name first", async () => {
  const view = await viewer();
  expect((await view({ q: "BOIL" })).list.items.map(({ id }) => id)).toEqual(["boil", "fold"]);
  expect(await view({ q: "sew", skill: "sew" })).toMatchObject({ list: { total: 0 }, skill: null, unknown: "sew" });
});

test("a key in a skill is masked", async () => {
  const secret = "Zx8Qw3Er7Ty1Ui5Op9As2Df6";
  const view = await viewer([card("boil", { full: `export API_KEY=${secret}` })]);
  expect(JSON.stringify(await view())).not.toContain(secret);
});

test("logs may know a skill by its front matter's name, unless two skills share it", async () => {
  const named = (id: string, name: string) => card(id, { full: `---\nname: ${name}\n---\nText.` });
  const view = await viewer([named("v2", "iron"), named("a", "fold"), named("b", "fold")]);
  const { list, skill } = await view({ skill: "v2" });
  expect(list.items.map(({ id, tasks }) => `${id} ${tasks}`)).toEqual(["v2 2", "a 0", "b 0"]);
  expect(skill!.outcomes).toMatchObject({ tasks: [{ id: "t0" }, { id: "t1" }] });
});
