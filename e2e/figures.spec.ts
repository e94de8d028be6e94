import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { jsonLines } from "@/lib/system/json-lines";
import { button, download, saveAs, zipOf } from "./figures";
import { expect, expectAccessible, skillalign, test } from "./fixtures";

const records = ["none", "hint", "full"].flatMap((name, rank) =>
  Array.from({ length: 12 }, (_, task) => ({
    interface: name,
    task_id: `t${task}`,
    reward: (task + 2 * rank) % 4 <= rank,
    context_tokens: 50 * rank ** 4,
    trajectory: [{ action: "look" }, { action: `try ${name}` }],
  })),
);

test("a chart's marks answer the keyboard, and its Export button downloads a PDF", async ({ page }) => {
  await page.goto("/experiments/demo/cost?benchmark=household&backend=sim-wren&source=all");
  await page
    .getByRole("figure")
    .getByRole("link", { name: /^full · all/ })
    .focus();
  await expect(page.getByText("Click to see the tasks")).toBeVisible();
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("Size", { exact: true }).selectOption("acl-column");
  const pdf = (await download(page, "PDF")).toString("latin1");
  expect(pdf).toMatch(/^%PDF-/);
  expect(pdf).toContain("/MediaBox [0 0 218.16 ");
  expect(pdf).toContain("/FontFile2");
});

test("the Figures page previews at true size, and its command makes the file that it downloads", async ({
  page,
  experimentWith,
}, testInfo) => {
  await page.goto(`/experiments/${await experimentWith(records)}/figures`);
  const preview = page.getByRole("img", { name: "Preview of the figure" });
  await expect(preview).toBeVisible();
  await page.getByLabel("Preset").selectOption("neurips");
  await expect(preview).toHaveCSS("width", "528px");
  await page.getByLabel("Display name of full").fill("Whole");
  await page.keyboard.press("Enter");
  await expect(preview).toHaveAttribute("src", /Whole/);
  await page.getByLabel("Show hint").uncheck();
  await expect(preview).not.toHaveAttribute("src", /%3Ehint%3C/);
  await expectAccessible(page);

  await page.getByText("As a command").click();
  const command = await page.getByText(/^skillalign figure cost/).innerText();
  const file = testInfo.outputPath("cost.pdf");
  await skillalign(...command.split(" ").slice(1, -1), file);
  expect((await download(page, "PDF")).equals(readFileSync(file))).toBe(true);

  await page.getByLabel("Reward from").fill("99");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/would hide a value/)).toBeVisible();

  await page.getByRole("group", { name: "Tables" }).getByRole("button", { name: "results" }).click();
  await expect(page.getByRole("rowheader", { name: "Whole" })).toBeVisible();
  expect(String(await download(page, "LaTeX"))).toContain("Whole & \\textbf{75.0}");
});

test("paper writes the same bytes twice, and the report opens with no network", async ({
  page,
  experimentWith,
}, testInfo) => {
  const experiment = await experimentWith(records);
  const [first, second] = [testInfo.outputPath("first"), testInfo.outputPath("second")];
  for (const folder of [first, second]) await skillalign("paper", "--experiment", experiment, "-o", folder);
  const contents = (folder: string) =>
    readdirSync(folder).map((file) => [file, readFileSync(path.join(folder, file), "base64")]);
  expect(readdirSync(first)).toEqual(expect.arrayContaining(["cost-figure.pdf", "results-table.tex", "macros.tex"]));
  expect(contents(second)).toEqual(contents(first));

  const report = testInfo.outputPath("report.html");
  await skillalign("report", "--experiment", experiment, "-o", report);
  await page.context().setOffline(true);
  await page.setContent(readFileSync(report, "utf8"));
  await expect(page.getByRole("img", { name: /^Cost figure/ })).toHaveJSProperty("naturalWidth", 605);
  await expect(page.getByText("The runs diverge here").first()).toBeVisible();
});

test("the Figures page follows the compared factor, and offers an overall difference", async ({
  page,
  experimentWith,
}) => {
  const both = ["m1", "m2"].flatMap((backend) => records.map((each) => ({ ...each, backend })));
  await page.goto(`/experiments/${await experimentWith(both)}/figures?figure=transfer&compare=backend`);
  const preview = page.getByRole("img", { name: "Preview of the figure" });
  await expect(preview).toHaveAttribute("src", /vs\.%20m1/);
  await page.getByLabel("Across").selectOption("interface");
  await expect(preview).toHaveAttribute("src", /m2%2C%20overall/);
  await page.getByText("As a command").click();
  await expect(page.getByText(/^skillalign figure transfer .*--across interface/)).toBeVisible();

  await page.getByRole("group", { name: "Figures" }).getByRole("button", { name: "labels" }).click();
  await expect(preview).toHaveAttribute("src", /oracle/);
});

const goTo = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).click();

test("a set-up is saved, updated, renamed and removed, and the zip holds what paper writes", async ({
  page,
  experimentWith,
}, testInfo) => {
  const experiment = await experimentWith(records);
  await page.goto(`/experiments/${experiment}/figures?table=results`);
  await saveAs(page, "first");
  await page.getByLabel("Scale").selectOption("fraction");
  await expect(page.getByText("Changed", { exact: true })).toBeVisible();
  expect(String(Buffer.from((await zipOf(page))["first.tex"]!))).toContain("\\textbf{0.750}");
  await button(page, "Update").click();
  await expect(page.getByText("Changed", { exact: true })).toBeHidden();
  await saveAs(page, "main", "Rename");
  await page.getByRole("group", { name: "Figures" }).getByRole("button", { name: "cost" }).click();
  await expect(page.getByRole("img", { name: "Preview of the figure" })).toBeVisible();
  await saveAs(page, "frontier");

  const [zip, folder] = [await zipOf(page), testInfo.outputPath("paper")];
  await skillalign("paper", "--experiment", experiment, "-o", folder);
  const files = ["frontier.pdf", "frontier.tex", "macros.tex", "main.csv", "main.md", "main.tex"];
  expect([Object.keys(zip).sort(), readdirSync(folder).sort()]).toEqual([files, files]);
  expect(files.filter((file) => !readFileSync(path.join(folder, file)).equals(zip[file]!))).toEqual([]);

  await expectAccessible(page);
  await button(page, "Remove").click();
  await expect(button(page, "frontier")).toBeHidden();
  await button(page, "main").click();
  await expect(page.getByRole("cell", { name: "0.750" })).toBeVisible();
});

test("leaving the page discards nothing, not even a field that is still being typed", async ({
  page,
  experimentWith,
}) => {
  const address = `/experiments/${await experimentWith(records)}/figures`;
  await page.goto(address);
  await page.getByLabel("Preset").selectOption("neurips");
  await page.getByLabel("Width (in)").fill("4");
  await goTo(page, "Skills");
  await expect(page).toHaveURL(/skills/);
  await goTo(page, "Figures");
  await expect(page.getByRole("img", { name: "Preview of the figure" })).toHaveCSS("width", "384px");
  await page.goto(address);
  await expect(page.getByLabel("Preset")).toHaveValue("neurips");
});

test("a download has the edits that the server has not drawn yet", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(records)}/figures`);
  await expect(page.getByRole("img", { name: "Preview of the figure" })).toBeVisible();
  await page.route(/[?&]_rsc=/, () => {});
  await page.getByLabel("Width (in)").fill("4");
  await page.getByLabel("Height (in)").fill("3");
  expect((await download(page, "PDF")).toString("latin1")).toContain("/MediaBox [0 0 288 216]");
  await page.getByLabel("Display name of full").fill("Whole");
  expect(String(await download(page, "SVG"))).toContain(">Whole<");
});

test("a display name is set once, for pages, charts and the report", async ({ page, experimentWith }) => {
  const experiment = await experimentWith(records);
  await page.goto(`/experiments/${experiment}/figures`);
  await expect(page.getByRole("img", { name: "Preview of the figure" })).toBeVisible();
  await page.getByLabel("Display name of full").fill("Whole");
  expect(String(await download(page, "Report"))).toContain("“Whole” scores highest");
  await goTo(page, "Cost");
  await expect(page.getByRole("figure").locator("svg").getByText("Whole").first()).toBeVisible();
  await expect(page.getByRole("rowheader", { name: "Whole" }).first()).toBeVisible();
  expect(await skillalign("table", "results", "--experiment", experiment, "--format", "csv")).toContain(",full,");
});

test("a saved figure that the data has lost says so, costs no other, and can be removed", async ({
  page,
}, testInfo) => {
  const [experiment, file] = [`lost-${testInfo.workerIndex}-${Date.now()}`, testInfo.outputPath("study.jsonl")];
  const saved = Object.entries({ gone: { backend: ["retired"] }, cramped: { y_min: 99 }, fine: {} }).map(
    ([name, settings]) => ({ skillalign_record: "figure", name, settings: { figure: "cost", ...settings } }),
  );
  writeFileSync(file, jsonLines([{ skillalign_record: "experiment", version: 1 }, ...saved, ...records]));
  await skillalign("import", file, "--experiment", experiment);
  await expect(
    skillalign("paper", "--experiment", experiment, "-o", testInfo.outputPath("paper")),
  ).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining("fine.pdf"),
  });

  await page.goto(`/experiments/${experiment}/figures`);
  await expect(page.getByText(/“gone” can no longer be made as saved.*no backend "retired"/)).toBeVisible();
  const zip = await zipOf(page);
  expect(Object.keys(zip).sort()).toEqual(["NOT-MADE.txt", "fine.pdf", "fine.tex", "macros.tex"]);
  expect(String(Buffer.from(zip["NOT-MADE.txt"]!))).toMatch(/^gone: .*\ncramped: .*would hide/);
  await button(page, "gone").click();
  await expect(page.getByText("This cannot be made")).toBeVisible();
  await button(page, "Remove").click();
  await expect(button(page, "gone")).toBeHidden();
  await button(page, "Start again").click();
  await expect(page.getByRole("img", { name: "Preview of the figure" })).toBeVisible();
});

test("the page shows one library size, as Cost does, unless asked for every one", async ({ page }) => {
  await page.goto("/experiments/demo/figures?table=results");
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.locator("figcaption")).toContainText("1,000 skills");
  await expect(preview).not.toContainText("200 skills");
  await expect(page.getByLabel("Library size")).toHaveCount(0);
  await page.getByLabel("Library", { exact: true }).selectOption("Every size");
  await expect(preview).toContainText("200 skills");
});

test("a bad value is explained in the page's own words, and an old address with names still opens", async ({
  page,
}) => {
  await page.goto("/experiments/demo/figures?figure=cost&width=1");
  await expect(page.getByText("The width in inches must be a number from 2.5 to 24.")).toBeVisible();
  await page.goto("/experiments/demo/figures?figure=pie");
  await expect(page.getByText(/^The figure must be one of .*cost/)).toBeVisible();
  await page.goto("/experiments/demo/figures?table=results&preset=iclr&names=full%3DWhole&library_size=1000");
  await expect(page.getByRole("rowheader", { name: "Whole" }).first()).toBeVisible();
  await expect(page.getByLabel("Display name of full")).toHaveValue("Whole");
});

for (const query of ["figure=cost", "figure=transfer&preset=slide", "table=results&all_sizes=1", "table=categories"]) {
  test(`${query} is on the first screen, within two screens, and never clipped`, async ({ page }) => {
    await page.goto(`/experiments/demo/figures?${query}`);
    const preview = page.getByRole("region", { name: "Preview" });
    const picture = preview.locator("img, table").first();
    expect((await picture.boundingBox())!.y).toBeLessThan(450);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(1800);
    for (const width of [390, 1280, 1920]) {
      await page.setViewportSize({ width, height: 900 });
      for (const box of [preview, page.locator("html")]) {
        await expect.poll(() => box.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
      }
    }
  });
}
