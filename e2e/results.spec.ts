import { DEGENERATE_STUDIES, recordsOf, solving } from "@/lib/testing/records";
import { expect, skillalign, test } from "./fixtures";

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
  await expect(page.getByRole("main")).toContainText("cannot be told from noise");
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
  await expect(page.getByRole("main")).toContainText(
    "hint scores highest, 95.0% on 20 tasks, and is better than the runner-up, none.",
  );
  await expect(page.getByRole("main")).toContainText("full is worse than none.");
  await page.getByLabel("Change to detect").fill("10");
  await page.getByLabel("Change to detect").press("Enter");
  await expect(page).toHaveURL(/effect=0\.1/);
  // Eight of twenty differences are −1, so their variance is 4.8 / 19, and 2.8² × that / 0.1² is 198.06.
  const power = page.getByRole("region", { name: "Power of each comparison" });
  await expect(power.getByRole("row", { name: /^full/ }).getByRole("cell").last()).toHaveText("199");
});

test("without none, Transfer asks for a baseline", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY.slice(20))}/transfer`);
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
