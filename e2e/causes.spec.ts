import { writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { expect, expectAccessible, skillalign, test } from "./fixtures";

const STUDY = ["t1", "t2", "t3"].flatMap((task) => [
  { interface: "none", task_id: task, reward: 1, trajectory: [{ action: "look" }, { action: "take the mug" }] },
  { interface: "full", task_id: task, reward: 0, trajectory: [{ action: "look" }, { action: "take the bowl" }] },
]);

/** Buttons work once the page is hydrated. */
async function openDialog(page: Page, button: string): Promise<Locator> {
  await expect(async () => {
    await page.getByRole("button", { name: button, exact: true }).click();
    await expect(page.getByRole("dialog")).toBeVisible({ timeout: 500 });
  }).toPass();
  return page.getByRole("dialog");
}

test("a list is tagged under a name that is asked once, undone, counted, and edited in a file", async ({
  page,
  experimentWith,
}, info) => {
  const name = await experimentWith(STUDY);
  await page.goto(`/experiments/${name}/tasks?pattern=hurt&interface=full`);
  const dialog = await openDialog(page, "Tag all");
  await dialog.getByLabel("Tags, separated").fill("slip");
  await dialog.getByLabel("Your name").fill("Ada");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Tag 3 episodes" }).click();
  await expect(page.getByRole("link", { name: "slip" })).toHaveCount(3);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("link", { name: "slip" })).toHaveCount(0);

  await expect(await openDialog(page, "Tag all")).toContainText("Under the name Ada.");
  await dialog.getByLabel("Tags, separated").fill("Wrong object");
  await dialog.getByRole("button", { name: "Tag 3 episodes" }).click();
  await expect(page.getByText("Tagged 3 episodes")).toBeVisible();
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Causes" }).click();
  await page.getByRole("link", { name: "3 of the 3 tasks" }).click();
  await expect(page.getByRole("list", { name: "Tasks" }).getByText("Ada")).toHaveCount(3);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Tags", exact: true }).click();
  await expect(page.getByRole("row", { name: /wrong object/ }).getByRole("cell")).toHaveText(["0", "3"]);

  const file = info.outputPath("notes.csv");
  writeFileSync(
    file,
    (await skillalign("export", "notes", "--experiment", name, "--format", "csv")).replace("wrong object", "loop"),
  );
  await page.getByRole("link", { name: "Notes", exact: true }).click();
  await (await openDialog(page, "Import notes")).getByLabel("File of notes").setInputFiles(file);
  await dialog.getByRole("button", { name: "Import" }).click();
  await expect(dialog).toContainText("Added 0 notes (1 updated; 2 here already).");
  await dialog.getByRole("button", { name: "Close" }).click();
  await page.getByRole("searchbox", { name: "Search notes" }).fill("loop");
  await expect(page.getByRole("list", { name: "Notes" }).getByRole("listitem")).toHaveCount(1);
  await expectAccessible(page);

  await skillalign("import", file, "--experiment", name);
  const last = await page.request.get(`/api/experiments/${name}/notes?limit=2&page=2`);
  expect([last.headers()["x-total-count"], await last.json()]).toMatchObject(["3", [{ author: "Ada" }]]);
});

test("a model's labels say so, and are corrected and confirmed in Compare", async ({ page, experimentWith }) => {
  const name = await experimentWith(STUDY);
  const answer = { diagnosis: "A bowl.", causes: [{ name: "wrong object" }, { name: "loop" }], cause: "wrong object" };
  const llm = await startMockLlm({ chat: () => JSON.stringify({ ...answer, step: 2, quote: "take the bowl" }) });
  await skillalign("annotate", "--experiment", name, "--base-url", llm.baseUrl, "--model", "judge").finally(llm.close);

  await page.goto(`/experiments/${name}/causes`);
  await expect(page.getByText("As model-labelled by judge")).toBeVisible();
  await page.getByRole("link", { name: "3 of the 3 tasks" }).click();
  await page.getByRole("link", { name: "t1", exact: true }).click();
  await expect(page.getByRole("note").first()).toContainText("Model-labelled by judge");
  const dialog = await openDialog(page, "Correct");
  await dialog.getByRole("button", { name: "+ loop" }).click();
  await dialog.getByLabel("Your name").fill("Bo");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("note").first()).toContainText("Corrected");
  await expectAccessible(page);

  await page.goBack();
  await page.getByRole("link", { name: "t2", exact: true }).click();
  await page.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByRole("note").filter({ hasText: "Review by Bo" })).toContainText("wrong object");

  await page.goto(`/experiments/${name}/causes`);
  await expect(page.getByRole("link", { name: "2 of the 3 tasks" })).toBeVisible();
  await expect(page.getByText("agrees with people on 1 of 2 episodes (Cohen's kappa = 0.00)")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`/experiments/${name}/tasks`);
  await expect(page.getByText("Model-labelled by judge")).toBeVisible();
});
