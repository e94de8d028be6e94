import type { Locator, Page } from "@playwright/test";
import { startServer } from "@/lib/testing/server";
import { expect, expectAccessible, skillalign, test } from "./fixtures";
import { DATABASE } from "./server";

test("a note on a step is kept, counted, found by its tag and exported", async ({ page, experimentWith }) => {
  const name = await experimentWith([
    { interface: "none", task_id: "mug", reward: 1, trajectory: [{ action: "look" }, { action: "take mug" }] },
    { interface: "full", task_id: "mug", reward: 0, trajectory: [{ action: "look" }, { action: "take bowl" }] },
  ]);
  await page.goto(`/experiments/${name}/compare`);
  const dialog = page.getByRole("dialog", { name: "Note on step 2 of full" });
  // Keys work once the page is hydrated.
  await expect(async () => {
    await page.keyboard.press("n");
    await expect(dialog).toBeVisible({ timeout: 500 });
  }).toPass();
  await dialog.getByRole("textbox", { name: "Note" }).fill("The skill names a bowl.");
  await dialog.getByLabel("Tags").fill("Wrong object");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("note")).toContainText("The skill names a bowl.");

  await page.getByRole("note").getByRole("link", { name: "wrong object" }).click();
  await expect(page.getByText("1 episode with the tag wrong object.")).toBeVisible();
  await page.goto(`/experiments/${name}/causes?tab=tags`);
  await expect(page.getByRole("row", { name: /wrong object/ }).getByRole("cell")).toHaveText(["0", "1"]);
  await expectAccessible(page);

  const exported: unknown = JSON.parse(await skillalign("export", "notes", "--experiment", name));
  expect(exported).toMatchObject({ interface: "full", task_id: "mug", step: 2, tags: "wrong object" });
});

const STUDY = [
  { interface: "none", task_id: "mug", reward: 1 },
  { interface: "full", task_id: "mug", reward: 0 },
];

/** Buttons work once the page is hydrated. */
async function openEditor(page: Page, button: string): Promise<Locator> {
  const box = page.getByRole("dialog").getByRole("textbox", { name: "Note" });
  await expect(async () => {
    await page.getByRole("button", { name: button }).click();
    await expect(box).toBeVisible({ timeout: 500 });
  }).toPass();
  return box;
}

const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();

async function writeNote(page: Page, address: string, text: string): Promise<void> {
  await page.goto(address);
  await (await openEditor(page, "Add a note on full")).fill(text);
  await press(page, "Save");
  await expect(page.getByRole("note")).toHaveText(text);
}

test("an edit keeps the author's words, and a secret in them stays out of exports and from visitors", async ({
  page,
  experimentWith,
}) => {
  const name = await experimentWith(STUDY);
  const text = `It printed sk-${"Zq81".repeat(8)} twice`;
  await writeNote(page, `/experiments/${name}/compare`, text);
  const box = await openEditor(page, "Edit this note");
  await box.fill(`${await box.inputValue()}, I think`);
  await press(page, "Save");
  await expect(page.getByRole("note")).toHaveText(`${text}, I think`);
  expect(await skillalign("export", "notes", "--experiment", name)).toContain("It printed [masked] twice, I think");
  expect(await skillalign("export", "notes", "--experiment", name, "--keep-secrets")).toContain(`${text}, I think`);

  const visited = await startServer(["view", "--db", DATABASE, "--read-only"]);
  try {
    await page.goto(new URL(`/experiments/${name}/compare`, visited.url).href);
    await expect(page.getByRole("note")).toHaveText("It printed [masked] twice, I think");
    expect(await page.content()).not.toContain("Zq81");
  } finally {
    await visited.stop();
  }
});

test("a second tab keeps its draft and is shown what the first one saved", async ({
  page,
  context,
  experimentWith,
}) => {
  await writeNote(page, `/experiments/${await experimentWith(STUDY)}/compare`, "First thought");
  const second = await context.newPage();
  await second.goto(page.url());
  const draft = await openEditor(second, "Edit this note");
  await draft.fill("From the second tab");
  await (await openEditor(page, "Edit this note")).fill("From the first tab");
  await press(page, "Save");
  await expect(page.getByRole("note")).toHaveText("From the first tab");

  await press(second, "Save");
  await expect(second.getByRole("dialog").getByRole("alert").first()).toContainText("It now reads:From the first tab");
  await expect(draft).toHaveValue("From the second tab");
  await expectAccessible(second);
  await press(second, "Save as a new note");
  await expect(second.getByRole("note")).toHaveText(["From the first tab", "From the second tab"]);
});

test("deleting a note can be undone", async ({ page, experimentWith }) => {
  const name = await experimentWith(STUDY);
  await writeNote(page, `/experiments/${name}/compare`, "Worth keeping");
  const before = await skillalign("export", "notes", "--experiment", name);
  await openEditor(page, "Edit this note");
  await press(page, "Delete");
  await expect(page.getByRole("note")).toHaveCount(0);
  await expectAccessible(page);
  await press(page, "Undo");
  await expect(page.getByRole("note")).toHaveText("Worth keeping");
  expect(await skillalign("export", "notes", "--experiment", name)).toBe(before);
});
