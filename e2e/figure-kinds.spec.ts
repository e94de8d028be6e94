import type { Page } from "@playwright/test";
import { button, download, saveAs, zipOf } from "./figures";
import { expect, expectAccessible, skillalign, test } from "./fixtures";

/** Solved tasks among the 4 of category a and the 8 of b. */
const SOLVED = { none: [1, 4], full: [4, 2] };
const records = ["m1", "m2"].flatMap((backend) =>
  Object.entries(SOLVED).flatMap(([name, [a, b]]) =>
    Array.from({ length: 12 }, (_, task) => ({
      backend,
      interface: name,
      task_id: `t${task}`,
      category: task < 4 ? "a" : "b",
      level: task % 2 ? "odd" : "even",
      reward: task < 4 ? task < a! : task - 4 < b!,
      context_tokens: name === "full" ? 900 : 100,
      steps: 3,
    })),
  ),
);

const previewOf = (page: Page) => page.getByRole("region", { name: "Preview" });

/** What the previewed figure says, label by label. */
async function labelsOf(page: Page): Promise<string[]> {
  const source = (await previewOf(page).getByRole("img").getAttribute("src"))!;
  return Array.from(decodeURIComponent(source).matchAll(/>([^<]+)<\/text>/g), ([, text]) => text!);
}
const expectLabels = (page: Page, ...labels: string[]) =>
  expect.poll(() => labelsOf(page)).toEqual(expect.arrayContaining(labels));

test("means, the heatmap and each task's change have a control for each of their options", async ({
  page,
  experimentWith,
}) => {
  const address = `/experiments/${await experimentWith(records)}/figures`;
  await page.goto(`${address}?figure=results`);
  await page.getByLabel("Side by side").selectOption("backend");
  await page.getByLabel("Bars in place of dots").check();
  await page.getByText("As a command").click();
  await expect(page.getByText(/^skillalign figure results .*--group backend --bars/)).toBeVisible();
  await expectLabels(page, "0", "m1", "m2");
  await expectAccessible(page);

  await page.goto(`${address}?figure=categories`);
  await expectLabels(page, "25.0", "100.0", "50.0");
  await page.getByLabel("Changes from the baseline").check();
  await expectLabels(page, "+75.0", "−25.0");
  await page.getByLabel("By", { exact: true }).selectOption("level");
  await expectLabels(page, "odd", "even");

  await page.goto(`${address}?figure=tasks`);
  await expectLabels(page, "m1 · full: 3 rose, 2 fell");
});

test("whole tasks can be counted despite repeats, and the selection names the one source shown", async ({ page }) => {
  await page.goto("/experiments/demo/figures?figure=transfer");
  const source = page.getByRole("complementary", { name: "Selection" }).getByLabel("Source");
  await expect(previewOf(page)).toContainText(`${await source.inputValue()}, 1,000 skills`);
  await expect(source).not.toContainText("every source");
  await source.selectOption("graph-topk");
  await expect(previewOf(page)).toContainText("graph-topk, 1,000 skills");
  await page.getByLabel("Count whole tasks").check();
  await expectLabels(page, "rose", "fell");
});

test("the table of categories has a macro average, and its caption is where the venue wants it", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(records)}/figures?table=categories&backend=m1`);
  await page.getByLabel("Decimals").selectOption("2");
  // (100 + 25) / 2, and 6 of 12.
  await expect(page.getByRole("row", { name: /^full/ })).toContainText(/62\.50.*50\.00/);
  expect(String(await download(page, "LaTeX"))).toMatch(/\\end\{tabular\}[^]*\\caption/);
  await page.getByLabel("Preset").selectOption("icml-wide");
  await expect(previewOf(page).locator("figure > :first-child")).toContainText("macro average");
  expect(String(await download(page, "LaTeX"))).toMatch(/\\caption[^]*\\begin\{tabular\}/);
});

test("the results table takes several metrics, and the macros follow its notation", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(records)}/figures?table=results&backend=m1`);
  await page.getByRole("checkbox", { name: "Steps" }).check();
  await page.getByRole("checkbox", { name: "Context tokens" }).check();
  await page.getByLabel("Scale").selectOption("fraction");
  await expect(page.getByRole("row", { name: /^none/ })).toContainText(/0\.417.*3.*100/);
  await saveAs(page, "main");
  await expect(button(page, "Remove")).toBeVisible();
  expect(String(Buffer.from((await zipOf(page))["macros.tex"]!))).toMatch(
    /\{results\/[^}]*m1\/none\/reward\}\{0\.417\}/,
  );
});

test("points that carry their names have no legend as well", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(records)}/figures?figure=cost&backend=m1`);
  expect((await labelsOf(page)).filter((label) => label in SOLVED).sort()).toEqual(["full", "none"]);
});

test("each figure of the demo fits a column's page, and says what it leaves out", async ({ page }) => {
  for (const figure of ["results", "cost", "scaling", "transfer", "categories", "labels", "trajectory", "tasks"]) {
    await page.goto(`/experiments/demo/figures?figure=${figure}&preset=acl-column`);
    const { height } = (await previewOf(page).getByRole("img").boundingBox())!;
    expect.soft(height / 96, figure).toBeLessThanOrEqual(7.81);
  }
  await expect(previewOf(page).locator("figcaption")).toContainText("Left out: kitchen.");
  await expect(page.getByText(/Left out: kitchen\. To choose/)).toBeVisible();
});

test("the report reads on a phone and in the dark", async ({ page, experimentWith }, testInfo) => {
  const report = testInfo.outputPath("report.html");
  await skillalign("report", "--experiment", await experimentWith(records), "-o", report);
  await page.setViewportSize({ width: 390, height: 800 });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.goto(`file://${report}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  }
  await expect(page.locator("body")).not.toHaveCSS("background-color", "rgb(255, 255, 255)");
});
