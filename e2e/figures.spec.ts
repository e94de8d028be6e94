import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, skillalign, test } from "./fixtures";

async function download(page: Page, label: string): Promise<Buffer> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: `Download ${label}` }).click();
  return readFileSync(await (await started).path());
}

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
  await expect(page.getByText(/^skillalign figure transfer .*--across interface/)).toBeVisible();

  await page.getByRole("group", { name: "Figures" }).getByRole("button", { name: "labels" }).click();
  await expect(preview).toHaveAttribute("src", /oracle/);
});
