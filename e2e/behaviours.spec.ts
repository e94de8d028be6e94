import { expect, expectAccessible, test } from "./fixtures";

const STUDY = ["none", "with-skills"].flatMap((name) =>
  Array.from({ length: 24 }, (_, task) => {
    const refused = name !== "none" && task < 12;
    const build = refused
      ? { action: "Bash command=make", observation: "Error: <b>no</b> such target", failed: true }
      : { action: "Bash command=make", observation: "Built." };
    return {
      ...{ interface: name, task_id: `t${task}`, reward: Number(!refused) },
      trajectory: [{ action: "Bash command=ls", observation: `Makefile ${task % 2}` }, build].map((step) => ({
        tool: "Bash",
        ...step,
      })),
    };
  }),
);

test("a behaviour leads to its episodes at the step, and becomes the metric", async ({ page, experimentWith }) => {
  const name = await experimentWith(STUDY);
  await page.goto(`/experiments/${name}/tasks?view=across`, { waitUntil: "networkidle" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Behaviours");
  await expect(page.getByRole("main")).toContainText("in 12 of 24 episodes, against 0 of 24");
  await page.getByRole("link", { name: "In hurt runs (1)" }).click();
  await expect(page.getByRole("main")).toContainText("in 12 runs, against 0 of their twins");
  await expectAccessible(page);
  await page.getByRole("link", { name: "12", exact: true }).click();
  await expect(page.getByRole("list", { name: "Episodes" }).getByRole("link", { name: /^Step 2/ })).toHaveCount(12);
  await page.goBack();
  await page.getByRole("link", { name: /^Gets “Error/ }).click();
  await expect(page.getByLabel("Metric", { exact: true })).toHaveValue(/^behaviour:error:/);
  await expect(page.getByRole("main")).toContainText("+50.0");
});

test("the user adds a behaviour by pattern, and removes it", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}/behaviours`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Add a behaviour" }).click();
  await page.getByLabel("Name").fill("odd listing");
  await page.getByLabel("The result holds").fill("makefile*1");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  const row = page.getByRole("row", { name: /Odd listing/ });
  await expect(row).toContainText(/12 of 24.*12 of 24/);
  await page.getByRole("button", { name: "Remove odd listing" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(row).toHaveCount(0);
});

test("Overview warns that no skill was loaded, and Skills counts the loads without cards", async ({
  page,
  experimentWith,
}) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}`, { waitUntil: "networkidle" });
  await expect(page.getByRole("main")).toContainText("loaded a skill in 0 of 24 episodes");
  await page.getByRole("link", { name: "Skills in use" }).click();
  await expect(page.getByRole("region", { name: "Skills in use" }).getByRole("row")).toHaveCount(3);
  await expectAccessible(page);
});
