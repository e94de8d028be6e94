import { expect } from "@playwright/test";
import { solving } from "@/lib/testing/records";
import { expectAccessible, test } from "./fixtures";

const STUDY = [0.2, 0.8].flatMap((temperature) =>
  ["large", "small"].flatMap((backend) =>
    ["none", "hint"].flatMap((name) =>
      solving((backend === "large" ? 16 : 7) + (name === "hint" ? 2 : 0) - (temperature === 0.8 ? 3 : 0), 20).map(
        (reward, task) => ({
          ...{ backend, temperature, interface: name, task_id: `task-${task + 1}`, reward },
          level: task < 10 ? "easy" : "hard",
          invalid_actions: name === "hint" ? task % 2 : 3,
          trajectory: [{ action: "look" }, { action: `ask ${backend}` }],
        }),
      ),
    ),
  ),
);

test("a field of the logs becomes a column and the outcome", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}`, { waitUntil: "networkidle" });
  await page.getByText("Columns", { exact: true }).click();
  await page.getByRole("checkbox", { name: "Invalid actions" }).check();
  const results = page.getByRole("region", { name: "Results of each condition" });
  await expect(results.getByRole("row", { name: /^hint/ }).first().getByRole("cell").last()).toHaveText("0.50");
  await expectAccessible(page);

  await page.getByLabel("Metric", { exact: true }).selectOption("invalid_actions");
  await expect(page.getByRole("main")).toContainText("hint is lower than none.");
  await expect(page.getByRole("main")).not.toContainText(/is (better|worse) than/);
});

test("two backends are compared down to a flipped task's diff", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}/transfer`, { waitUntil: "networkidle" });
  await page.getByLabel("Compare", { exact: true }).selectOption("backend");
  await expect(page.getByRole("main")).toContainText("small is worse than large. It helped 0 and hurt 9 of 20 tasks");
  await page.getByRole("region", { name: "Hurt tasks" }).getByRole("link", { name: "task-8" }).click();
  await expect(page.getByRole("main")).toContainText("ask large");
  await expect(page.getByRole("main")).toContainText("ask small");
});

test("a factor of the user's has a filter, an axis and an overall difference", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}/transfer?across=temperature`, {
    waitUntil: "networkidle",
  });
  // Four tasks each gain under one of the two temperatures.
  await expect(page.getByRole("row", { name: /^Overall/ })).toContainText("+10.0");
  await page.getByLabel("Temperature", { exact: true }).selectOption("0.8");
  await page.getByText("all tasks", { exact: true }).click();
  await page.getByLabel("Tasks", { exact: true }).selectOption("level=hard");
  await expect(page.getByRole("main")).toContainText("helped 2 and hurt 0 of 10 tasks");

  await page.getByRole("navigation").getByRole("link", { name: "Scaling" }).click();
  await expect(page.getByRole("main")).toContainText("at each temperature");
  await expect(page.getByLabel("Temperature", { exact: true })).toHaveCount(0);
  await expect(page.getByLabel("Tasks", { exact: true })).toHaveValue("level=hard");
});

test("a name that the study lacks is refused with the choices", async ({ page, experimentWith }) => {
  await page.goto(`/experiments/${await experimentWith(STUDY)}?metric=invalid`);
  await expect(page.getByRole("main")).toContainText("Choose from: reward, steps, invalid_actions.");
});
