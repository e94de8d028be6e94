import { DEGENERATE_STUDIES, recordsOf, solving } from "@/lib/testing/records";
import { expect, expectAccessible, skillalign, test } from "./fixtures";

const steps = (...actions: string[]) => actions.map((action) => ({ action, observation: "Done." }));

const STUDY = [
  ...recordsOf({ interface: "none", trajectory: steps("open fridge", "take egg") }, solving(12, 20)),
  ...recordsOf(
    { interface: "hint", context_tokens: 80, trajectory: steps("open fridge", "take egg") },
    solving(19, 20),
  ),
  ...recordsOf(
    { interface: "full", context_tokens: 9000, trajectory: steps("open fridge", "scrub sink") },
    solving(4, 20),
  ),
];

test("a chart's room is kept before it is drawn", async ({ page, experimentWith }) => {
  await page.route("**/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.goto(`/experiments/${await experimentWith(STUDY)}/cost`);
  expect((await page.getByRole("figure").boundingBox())!.height).toBeGreaterThan(250);
});

test("a point of the scatter leads to a hurt task, and that to its diff", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}/cost`);
  // Nothing is cheaper than none, so it is on the frontier in every draw of the bootstrap.
  await expect(page.getByRole("row", { name: /^none/ })).toContainText("100%");
  await page.getByRole("figure").getByRole("link", { name: /^full/ }).click();

  await expect(page).toHaveURL(/\/transfer\?.*interface=full/);
  await expect(page.getByRole("main")).toContainText("helped 0 and hurt 8 of 20 tasks: −40.0 points");
  await expect(page.getByRole("main")).toContainText("any one of these may be chance");
  const hurt = page.getByRole("region", { name: "Hurt tasks" });
  await expect(hurt.getByRole("rowheader")).toHaveText([5, 6, 7, 8, 9, 10, 11, 12].map((task) => `task-${task}`));
  await hurt.getByRole("link", { name: "task-5" }).click();

  await expect(page).toHaveURL(/\/compare\?.*task=task-5&left=none&right=full/);
  await expect(page.getByRole("main")).toContainText("take egg");
  await expect(page.getByRole("main")).toContainText("scrub sink");
});

test("the overview states the findings, and the tasks needed follow the chosen effect", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}`, { waitUntil: "networkidle" });
  await expect(page.getByRole("main")).toContainText("full is worse than none; hint is better than none.");
  await expect(page.getByRole("main")).toContainText("hint scores highest, 95.0% on 20 tasks, and is better than none");
  await expect(page.getByRole("row", { name: /^full/ })).toContainText("−40.0");
  await page.getByRole("link", { name: "Power" }).click();
  await page.getByLabel("Change to detect").fill("10");
  await page.getByLabel("Change to detect").press("Enter");
  await expect(page).toHaveURL(/effect=0\.1/);
  // Eight of twenty differences are −1, so their variance is 4.8 / 19, and 2.8² × that / 0.1² is 198.06.
  const power = page.getByRole("region", { name: "Power of each comparison" });
  await expect(power.getByRole("row", { name: /^full/ }).getByRole("cell").last()).toHaveText("199");
});

const SORTED = ["large", "small"].flatMap((backend) =>
  STUDY.map((each, at) => ({ ...each, backend, category: at % 20 < 10 ? "early" : "late" })),
);

test("a mean, a cell and a task's bar open what they counted", async ({ page, experimentWith }) => {
  const home = `/experiments/${await experimentWith(SORTED)}`;
  await page.goto(home);
  await page.getByRole("link", { name: /^full\. Reward 20\.0/ }).click();
  await expect(page.getByRole("main")).toContainText("full scores 20.0%, passing 4 of 20 scored tasks.");

  await page.goto(`${home}/transfer`);
  await page.getByRole("link", { name: "By category" }).click();
  // Of the first ten tasks, none solves all and full solves four.
  const cell = page.getByRole("link", { name: /^early · full\. Change −60\.0/ });
  await expect(cell).toHaveAccessibleName(/10 tasks\. 0 rose, 6 fell/);
  await expectAccessible(page);
  await cell.click();
  await expect(page).toHaveURL(/\/tasks\?.*interface=full&pattern=paired&category=early/);

  await page.goto(`${home}/transfer?tab=tasks`);
  await page.getByRole("link", { name: /^task-5\. −100\.0 points/ }).click();
  await expect(page.getByRole("main")).toContainText("scrub sink");
});

test("a CSV holds the block and the condition that its section shows", async ({ page, request, experimentWith }) => {
  const home = `/experiments/${await experimentWith(SORTED)}`;
  const saved = async (name: string) =>
    (await (await request.get((await page.getByRole("link", { name }).getAttribute("href"))!)).text())
      .trim()
      .split("\n")
      .slice(1);
  await page.goto(home);
  expect(await saved("Means CSV")).toHaveLength(3);
  expect(await saved("Changes CSV")).toHaveLength(2);
  await page.goto(`${home}?scope=all`);
  expect(await saved("Means CSV")).toHaveLength(6);
  await page.goto(`${home}/transfer?baseline=hint&interface=none`);
  expect(await saved("CSV of the hurt table")).toHaveLength(7);
});

test("addresses that name a section or an option open its tab", async ({ page, experimentWith }) => {
  const home = `/experiments/${await experimentWith(SORTED)}`;
  for (const [address, tab] of [
    ["?effect=0.1", "Power"],
    ["#power", "Power"],
    ["/transfer#pairs", "Every pair"],
    ["/transfer?by=category", "By category"],
    ["/transfer#blocks", "All blocks"],
    ["/transfer?by=backend", "All blocks"],
  ]) {
    await page.goto("about:blank");
    await page.goto(home + address);
    await expect(page.getByRole("link", { name: tab, exact: true })).toHaveAttribute("aria-current", "true");
  }
  await expect(page).toHaveURL(/scope=all/);
  await expect(page.getByLabel("Average across")).toHaveValue("backend");
});

test("the demo's Overview and Transfer open on their picture, and no table is cut off", async ({ page }) => {
  for (const address of ["", "/transfer"]) {
    await page.goto(`/experiments/demo${address}`, { waitUntil: "networkidle" });
    const { y, height } = (await page.getByRole("figure").first().boundingBox())!;
    expect(y + height).toBeLessThan(900);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(1800);
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 1280, height: 900 });
  for (const address of ["", "?scope=all&columns=steps,input_tokens", "/transfer", "/transfer?tab=table"]) {
    await page.goto(`/experiments/demo${address}`);
    const hidden = await page
      .locator("[role=region]:has(> table)")
      .evaluateAll((tables) => tables.map((table) => table.scrollWidth - table.clientWidth));
    expect(new Set(hidden)).toEqual(new Set([0]));
  }
});

test("without none, Transfer asks for a baseline", async ({ page, experimentWith }) => {
  // Of only two, the likelier would be taken.
  const three = [...STUDY.slice(20), ...recordsOf({ interface: "workflow" }, solving(19, 20))];
  await page.goto(`/experiments/${await experimentWith(three)}/transfer`);
  await page.getByRole("main").getByRole("link", { name: "hint", exact: true }).first().click();
  await expect(page.getByRole("main")).toContainText("helped 0 and hurt 15 of 20 tasks");
});

test("the API and the command give the same table", async ({ request, experimentWith }) => {
  const name = await experimentWith(STUDY);
  const printed: unknown = JSON.parse(await skillalign("table", "pairs", "--format", "json", "--experiment", name));
  expect(printed).toHaveLength(3);
  expect(await (await request.get(`/api/experiments/${name}/tables/pairs`)).json()).toEqual(printed);
  expect((await request.get(`/api/experiments/${name}/tables/constructor`)).status()).toBe(404);
});

for (const [what, records] of Object.entries(DEGENERATE_STUDIES)) {
  test(`a study with ${what} gives sensible pages`, async ({ page, experimentWith }) => {
    const name = await experimentWith(records);
    for (const title of ["Overview", "Cost", "Scaling", "Transfer"]) {
      await page.goto(`/experiments/${name}/${title.replace("Overview", "").toLowerCase()}`, {
        waitUntil: "networkidle",
      });
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
      expect(await page.getByRole("main").innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
    }
  });
}
