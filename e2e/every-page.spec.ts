import { appRoutes, fillRoute } from "@/lib/testing/routes";
import { expect, expectAccessible, test } from "./fixtures";

const PAGES = appRoutes().filter(
  ({ kind, path }) => kind === "page" && path.startsWith("/experiments") && !path.includes("[key]"),
);
const LOOKS = [
  { width: 1920, colorScheme: "light" },
  { width: 390, colorScheme: "dark" },
] as const;

test.describe.configure({ mode: "parallel" });

for (const address of ["/?all", ...PAGES.map(({ path }) => fillRoute(path, { name: "demo" }))]) {
  test(`${address} is accessible and fits, wide and narrow`, async ({ page }) => {
    for (const { width, colorScheme } of LOOKS) {
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      await page.goto(address, { waitUntil: "networkidle" });
      await expect(page.getByText(/simulated/i).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await expectAccessible(page);
    }
  });
}

test("filters follow from page to page, and Back undoes them", async ({ page }) => {
  await page.goto("/experiments/demo", { waitUntil: "networkidle" });
  await page.getByText("all tasks", { exact: true }).click();
  await page.getByLabel("Unscored", { exact: true }).selectOption("zero");
  await expect(page).toHaveURL(/unscored=zero/);
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Cost" }).click();
  await expect(page).toHaveURL("/experiments/demo/cost?unscored=zero");
  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel("Unscored", { exact: true })).toHaveValue("exclude");
});

test("a bad option and a missing experiment are explained", async ({ page }) => {
  await page.goto("/experiments/demo/cost?alpha=lots");
  await expect(page.getByRole("main")).toContainText('found "lots"');
  expect((await page.goto("/experiments/absent"))!.status()).toBe(404);
});

test("no page or route shows a key from a log", async ({ page, experimentWith }) => {
  const key = `sk-${"a1B2c3D4".repeat(5)}`;
  const text = `use ${key} here`;
  const name = await experimentWith(
    ["none", "compressed", "full"].flatMap((each, index) =>
      ["t1", "t2"].map((task) => ({
        interface: each,
        task_id: task,
        task: text,
        reward: Number(index < 2),
        error: text,
        context: text + each,
        skills: ["a"],
        trajectory: [{ thought: text, action: `${each} ${text}`, observation: text }],
      })),
    ),
  );
  await page.request.post(`/api/experiments/${name}/search/build`);
  const episode = /"key":"([\w-]+)"/.exec(
    await (await page.request.get(`/api/experiments/${name}/compare`)).text(),
  )![1]!;
  let masked = 0;
  for (const { path } of appRoutes().filter(({ methods }) => methods.includes("GET"))) {
    for (const query of ["", "?q=here&tab=context&view=context"]) {
      const body = await (await page.request.get(fillRoute(path, { name, key: episode }) + query)).text();
      expect(body.includes(key.slice(0, 14)), path).toBe(false);
      masked += Number(body.includes("[masked]"));
    }
  }
  expect(masked).toBeGreaterThan(10);
});
