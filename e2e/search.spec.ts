import { expect, expectAccessible, test } from "./fixtures";

test("a search builds its index and opens the episode at the matching step", async ({ page, experimentWith }) => {
  const steps = (found: string): object[] =>
    Array.from({ length: 60 }, (_, step) => ({
      action: `open drawer ${step + 1}`,
      observation: step === 41 ? `${"Dust.\n".repeat(900)}Under it lies a ${found}.` : "It is empty.",
    }));
  const name = await experimentWith([
    { interface: "none", task_id: "attic", reward: 0, trajectory: steps("brass button") },
    { interface: "full", task_id: "attic", reward: 1, trajectory: steps("brass key") },
  ]);
  await page.goto(`/experiments/${name}/tasks`);
  await page.getByRole("searchbox").fill("key brass");
  await page.keyboard.press("Enter");

  await expect(page.getByText("1 episode with the words “key brass”.")).toBeVisible();
  const hit = page.getByRole("link", { name: /^Step 42/ });
  await expect(hit.locator("mark")).toHaveText(["brass", "key"]);
  await expectAccessible(page);
  await hit.click();

  const current = page.locator("[aria-current=step]");
  await expect(current).toContainText("open drawer 42");
  await expect(current.locator("mark")).toHaveText(["brass", "key"]);
  await expect(current.locator("mark").first()).toBeInViewport();
  await expectAccessible(page);
});

test("exact matches come first, quotes leave only them, and a task id finds its episodes", async ({
  page,
  experimentWith,
}) => {
  const run = (name: string, task_id: string, observation: string): object => ({
    interface: name,
    task_id,
    reward: 1,
    trajectory: [{ action: "look" }, { action: "heat egg", observation }],
  });
  const name = await experimentWith([
    run("none", "a-pan", "You see the egg."),
    run("full", "a-pan", "You heat the pan, not the egg."),
    run("full", "b-oven", "Cold."),
    run("full", "b-oven", "You heat the egg in the oven."),
    run("none", "b-oven", "Cold."),
  ]);
  await page.goto(`/experiments/${name}/tasks?q=you+heat+the+egg`);
  const episodes = page.getByRole("list", { name: "Episodes" }).getByRole("listitem");
  await expect(episodes).toHaveText([/^b-oven/, /^a-pan/, /^a-pan/]);
  await expect(episodes.first().locator("mark")).toHaveText(["You heat the egg"]);
  const atHit = /right=full&right_repeat=1&step=2/;
  await expect(episodes.first().getByRole("link", { name: "Compare" })).toHaveAttribute("href", atHit);

  await page.getByRole("searchbox").fill('"you heat the egg"');
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 episode with the phrase “you heat the egg”.")).toBeVisible();
  await page.getByRole("link", { name: "Grid" }).click();
  await expect(page.getByRole("rowheader")).toHaveText([/full, step 2You heat the egg in the oven/]);
  await expect(page.getByRole("rowheader").getByRole("link")).toHaveAttribute("href", atHit);
  await expectAccessible(page);

  await page.goto(`/experiments/${name}/tasks?q=b-oven`);
  await expect(page.getByText("3 episodes with the task id or words “b-oven”.")).toBeVisible();
});
