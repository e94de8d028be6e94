import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures";

/** Ten tasks that only `full` solves, ten that only `none` does, and twenty that `hint` and `full` both do. */
const EPISODES = Array.from({ length: 40 }, (_, at) => {
  const verb = at < 10 ? "Heat" : at < 20 ? "Fetch" : "Rinse";
  const solvers = { Heat: ["full"], Fetch: ["none"], Rinse: ["hint", "full"] }[verb];
  return Object.entries({ none: 0, hint: 50, full: 1000 }).map(([name, tokens]) => ({
    task_id: `task-${at}`,
    task: `${verb} the <b>dish</b>.`,
    interface: name,
    reward: solvers.includes(name),
    context_tokens: tokens,
    trajectory: [{ action: "look" }, { action: solvers.includes(name) ? "finish the dish" : "give up" }],
  }));
}).flat();

test("the sliders change the labels, and the address keeps them", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(EPISODES)}/policy?detail=curve`);
  await expect(page.getByText("always using full scores 75.0")).toBeVisible();
  await expect(page.getByText("Noise could explain the whole oracle gap of 25.0 points")).toBeVisible();
  await expect(
    page.getByText("20 of 40 tasks have one interface with the highest reward and 20 have a tie"),
  ).toBeVisible();
  await expect(page.getByRole("figure", { name: /as α varies/ })).toContainText("α = 0.05");

  await page.getByRole("slider", { name: /context tokens/ }).press("End");
  const relabelled = page.getByText(
    "10 of 40 tasks have one interface with the highest reward and 30 have a label that gives up reward",
  );
  await expect(relabelled).toBeVisible();
  await expect(page).toHaveURL(/alpha=100/);
  await page.reload();
  await expect(relabelled).toBeVisible();
  await expect(page.getByRole("slider", { name: /context tokens/ })).toHaveAttribute("aria-valuetext", "100");
});

test("a cell of the confusion matrix opens its tasks, and a task its diff", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(EPISODES)}/policy`);
  await page.getByRole("link", { name: "10 tasks labelled none and given full" }).click();
  await expect(page.getByRole("heading", { name: "10 tasks labelled none and given full" })).toBeVisible();
  await expect(page.getByRole("row", { name: /task-12/ })).toContainText("Fetch the <b>dish</b>.");
  await page.getByRole("link", { name: "task-12" }).click();
  await expect(page).toHaveURL(/compare\?.*task=task-12&left=full&right=none/);
  await expect(page.getByRole("main")).toContainText("give up");
});

test("training adds a policy that closes the gap, with its features", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(EPISODES)}/policy?detail=policies`, {
    waitUntil: "networkidle",
  });
  await page.getByRole("button", { name: "Train a policy" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Train", exact: true }).click();
  const row = page.getByRole("region", { name: "Replay table" }).getByRole("row", { name: /learned-dpo/ });
  await expect(row).toContainText(/100\.0.*\+25\.0.*100%.*40 of 40/);
  await expect(page.getByRole("region", { name: "Features that weigh most" })).toContainText("word: heat");
  await expectAccessible(page);

  await expect(page.getByText("“learned-dpo” was trained on other tasks of this study")).toBeVisible();
  await page.getByRole("link", { name: "Training data" }).click();
  await expect(page.getByRole("button", { name: "Download DPO test" })).toBeVisible();
  await page.getByLabel("Hold out").selectOption("No tasks");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download DPO data" }).click();
  // Every task has two pairs: one winner against two losers, or two winners against one loser.
  expect(
    readFileSync(await (await saving).path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(80);
});

test("an upload reports bad lines and keeps the rest, and the policy can be deleted", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(EPISODES)}/policy?detail=policies`, {
    waitUntil: "networkidle",
  });
  await page.getByRole("button", { name: "Upload predictions" }).click();
  const buffer = Buffer.from("policy,task_id,interface\nmine,task-1,full\nmine,task-99,full\nmine,task-11,hint\n");
  await page.getByLabel("Predictions file").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText(/Stored 2 predictions.*mine\.csv:3unknown task "task-99"/);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("region", { name: "Replay table" }).getByRole("row", { name: /mine/ })).toContainText(
    /50\.0.*2 of 40/,
  );

  await page.getByRole("button", { name: "Upload predictions" }).click();
  const again = Buffer.from("policy,task_id,interface\nmine,task-1,full\n");
  await page.getByLabel("Predictions file").setInputFiles({ name: "again.csv", mimeType: "text/csv", buffer: again });
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("This would replace the policy “mine”");
  await page.getByRole("button", { name: "Replace" }).click();
  await expect(page.getByRole("dialog")).toContainText("Stored 1 prediction as “mine”");
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Delete mine" }).click();
  await page.getByRole("button", { name: "Delete policy" }).click();
  await expect(page.getByText("No policy yet")).toBeVisible();
});

test("under another comparison the page says that it stays with interfaces, and so do its links", async ({
  page,
  experimentWith,
}) => {
  const episodes = ["glm", "qwen"].flatMap((backend) => EPISODES.map(({ task, ...rest }) => ({ ...rest, backend })));
  await page.goto(`/experiments/${await experimentWith(episodes)}/policy?compare=backend&metric=context_tokens`);
  await expect(page.getByRole("complementary")).toContainText(/^Eachinterfaceagainst.*onrewardin/);
  await expect(page.getByText("always using full scores 75.0")).toBeVisible();
  await page.getByRole("link", { name: "Training data" }).click();
  await expect(page.getByText("40 tasks without text, shown to a policy by id")).toBeVisible();
  await page.getByRole("main").getByRole("link", { name: "Tasks", exact: true }).click();
  await page.getByRole("link", { name: "task-12" }).click();
  await expect(page).toHaveURL(/compare\?compare=interface&block=[^&]*&task=task-12&left=full&right=none/);
  await expect(page.getByRole("main")).toContainText("give up");
});
