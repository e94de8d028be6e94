import { expect, expectAccessible, test } from "./fixtures";

const NAMES = ["Cites a source", "Is <b>short</b>", "Names the risk", "Gives a date"];
const run = (name: string, iteration: number, marks: string): object[] =>
  Array.from({ length: 12 }, (_, task) => ({
    interface: name,
    task_id: `task-${task}`,
    factors: { iteration },
    checks: [...marks].map((mark, at) => ({
      name: NAMES[at],
      passed: mark === "1",
      evidence: `${name} ${iteration} on check ${at}`,
    })),
  }));
const STUDY = [
  ...[run("none", 1, "1100"), run("skill", 1, "1000")],
  ...[run("none", 2, "1000"), run("skill", 2, "0110")],
].flat();

test("Checks shows what an iteration fixed and broke beside a rerun, and opens each in Compare", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}/checks?compare=iteration`, { waitUntil: "networkidle" });
  await expect(page.getByRole("main")).toContainText(/fixes 24 and breaks 12 of 48 checks; .* breaks 6 on average/);
  await expect(page.getByRole("link", { name: "none, iteration 1 to iteration 2, broke: 12" })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(1800);
  await expectAccessible(page);

  const rows = page.getByRole("region", { name: "Checks by condition" }).getByRole("rowheader");
  await page.getByRole("link", { name: "2, fixed: 24" }).click();
  await expect(rows.first()).toContainText("Is <b>short</b>");
  await page.getByRole("button", { name: "Next page" }).click();
  await expect(page).toHaveURL(/list=fixed.*page=2/);
  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByText("11–20 of 24")).toBeVisible();

  await page.getByRole("link", { name: "Everyone fails 12" }).click();
  await expect(rows.first()).toContainText("Gives a date");

  await page.getByRole("link", { name: "none, iteration 1 to iteration 2, broke: 12" }).click();
  await rows.getByRole("link", { name: "Is <b>short</b>" }).first().click();
  await expect(page.getByText("none 1 on check 1").first()).toBeVisible();
  await expect(page.getByText("none 2 on check 1").first()).toBeVisible();

  await page.goBack();
  await page.setViewportSize({ width: 390, height: 900 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(rows.first()).toContainText("Is <b>short</b>");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
});

test("Checks says when there is no rerun, and how to get checks", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY.slice(0, 24))}/checks`);
  await expect(page.getByRole("main")).toContainText("there is no rerun");
  await page.goto(`/experiments/${await experimentWith([{ interface: "full", task_id: "a", reward: 1 }])}/checks`);
  await expect(page.getByText("No scored episode here has checks")).toBeVisible();
});
