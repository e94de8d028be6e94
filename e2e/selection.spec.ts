import type { Page } from "@playwright/test";
import { solving } from "@/lib/testing/records";
import { expect, test } from "./fixtures";

const open = (page: Page, title: string) => page.getByRole("navigation").getByRole("link", { name: title }).click();
const choice = (page: Page, label: string) => page.getByRole("complementary").getByLabel(label, { exact: true });

test("the control names the block on show, and the choice of another follows from page to page", async ({ page }) => {
  await page.goto("/experiments/demo/transfer", { waitUntil: "networkidle" });
  for (const [label, value] of Object.entries({
    Backend: "sim-heron",
    Source: "vector-topk",
    "Library size": "1000",
  })) {
    await expect(choice(page, label)).toHaveValue(value);
  }
  await choice(page, "Backend").selectOption("sim-wren");
  await expect(page).toHaveURL(/block=/);
  await expect(choice(page, "Source")).toHaveValue("vector-topk");

  // The choice made one backend large, and hid none.
  await open(page, "Cost");
  await expect(page.getByRole("figure", { name: /elsewhere$/ }).getByRole("link")).toHaveCount(5);
  await expect(choice(page, "Backend")).toHaveValue("sim-wren");
  await expect(choice(page, "Source")).toHaveValue("");

  await open(page, "Scaling");
  await expect(page.getByRole("main")).toContainText("in “household · sim-heron”");
  await expect(page.getByRole("complementary")).toContainText("sim-heron");

  await open(page, "Figures");
  await open(page, "Policy");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Policy");
  await expect(choice(page, "Backend")).toHaveValue("sim-wren");
});

test("a filter from the address shows in the control, and moves with it", async ({ page }) => {
  await page.goto("/experiments/demo/tasks?benchmark=kitchen&backend=sim-heron", { waitUntil: "networkidle" });
  await expect(choice(page, "Source")).toHaveValue("all");
  await choice(page, "Backend").selectOption("sim-osprey");
  await expect(page).toHaveURL(/backend=sim-osprey/);
  await page.getByRole("button", { name: "Reset" }).click();
  await expect(choice(page, "Benchmark")).toHaveValue("household");
});

test("of two conditions the likelier is the baseline, and pages without data are dimmed", async ({
  page,
  experimentWith,
}) => {
  const records = ["cand-3", "seed"].flatMap((name) =>
    solving(name === "seed" ? 4 : 18, 20).map((reward, task) => ({ interface: name, task_id: `t${task}`, reward })),
  );
  await page.goto(`/experiments/${await experimentWith(records)}/transfer`);
  await expect(choice(page, "Baseline")).toHaveValue("seed");
  await expect(page.getByRole("main")).toContainText("+70.0");
  await expect(page.getByRole("navigation").locator("a[title]")).toHaveText([
    "Cost",
    "Scaling",
    "Checks",
    "Behaviours",
    "Skills",
  ]);
});

test("each point of the cost chart is named, and takes the pointer from its neighbours", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto("/experiments/demo/cost");
  const chart = page.getByRole("figure").first();
  // A name may share its label with a covered neighbour's, or take two lines.
  const written = async () => (await chart.locator("text").allTextContents()).join(" ");
  for (const shown of ["hint", "compressed", "workflow", "full"]) {
    for (const source of ["all", "graph-topk", "vector-topk"]) {
      await expect.poll(written).toContain(`${shown} · ${source}`);
    }
  }
  const missed = await chart.getByRole("link", { name: /Context tokens/ }).evaluateAll(
    (links) =>
      links.filter((link) => {
        const { x, y, width, height } = link.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== link;
      }).length,
  );
  expect(missed).toBe(0);
});

test("of equal iterations every page opens on the latest", async ({ page, experimentWith }) => {
  const records = [1, 2, 3].flatMap((iteration) =>
    ["none", "with_skill"].flatMap((name) =>
      [0, 1, 2].map((task) => ({
        task_id: `task-${task}`,
        interface: name,
        factors: { iteration },
        checks: [{ name: "cites a source", passed: task < iteration && name !== "none" }],
      })),
    ),
  );
  const experiment = await experimentWith(records);
  for (const title of ["", "transfer", "tasks", "checks"]) {
    await page.goto(`/experiments/${experiment}/${title}`);
    await expect(page.getByRole("complementary", { name: "Selection" }).getByLabel("Iteration")).toHaveValue("3");
  }
});

test("above all blocks, the control names the one library size that they are shown at", async ({ page }) => {
  await page.goto("/experiments/demo?scope=all");
  await expect(page.getByLabel("Library size")).toHaveValue("1000");
  await page.getByLabel("Library size").selectOption("200");
  await expect(page.getByRole("region", { name: /^Results of each condition/ }).first()).toContainText("200 skills");
});
