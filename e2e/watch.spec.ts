import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "./fixtures";

const line = (task: string) => `${JSON.stringify({ task_id: task, reward: 1 })}\n`;

test("an open page shows a watched folder's new episodes by itself", async ({ page, ownServer }, testInfo) => {
  const folder = testInfo.outputPath("runs");
  const log = path.join(folder, "hint.jsonl");
  mkdirSync(folder, { recursive: true });
  writeFileSync(log, line("a"));
  const server = await ownServer(folder, "--watch");
  await page.goto(server.href);
  const sidebar = page.getByRole("banner");
  await expect(sidebar).toContainText("1 episode");

  appendFileSync(log, line("b") + line("c").slice(0, 12));
  await expect(sidebar).toContainText("2 episodes");
  expect(await (await page.request.get(new URL("/api/experiments/runs/data", server).href)).text()).not.toContain(
    "not valid JSON",
  );

  appendFileSync(log, line("c").slice(12));
  writeFileSync(path.join(folder, "full.jsonl"), line("a"));
  await expect(sidebar).toContainText("4 episodes");
  await expect(page.getByRole("main")).toContainText("full");
});

test("a page that was fetched ahead of its click is not shown once the data has changed", async ({
  page,
  ownServer,
}, testInfo) => {
  const log = testInfo.outputPath("runs", "hint.jsonl");
  mkdirSync(path.dirname(log), { recursive: true });
  writeFileSync(log, line("a"));
  await page.goto((await ownServer(path.dirname(log), "--watch")).href, { waitUntil: "networkidle" });
  const tasks = page.getByRole("navigation").getByRole("link", { name: "Tasks" });
  const fetched = page.waitForResponse(
    (response) => response.url().includes("/tasks") && !response.request().headers()["next-router-prefetch"],
  );
  await tasks.hover();
  await fetched;
  await page.mouse.move(700, 0);

  appendFileSync(log, line("b"));
  await expect(page.getByRole("banner")).toContainText("2 episodes");
  await tasks.dispatchEvent("click");
  await expect(page.getByRole("main")).toContainText("2 tasks under 1 interface");
});
