import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, skillalign, test } from "./fixtures";

/** A folder with the public sets below, which are then checked as the demo is. */
const REAL_LOGS = process.env.SKILLALIGN_REAL_LOGS;

const GKE_OPTIONS = [
  ...["--pattern", "iteration-{iteration}/{interface}/eval-{task_id}-{part}.*"],
  ...["checks=grading.assertions", "output=output", "task=config.prompt", "backend=config.model"].flatMap((map) => [
    "--map",
    map,
  ]),
  ...["--map", "input_tokens=config.input_tokens"],
];

const STUDIES: [name: string, pages: string[], options?: string[]][] = [
  ["demo", ["", "cost", "scaling", "transfer", "behaviours", "causes", "policy"]],
  ["tower-alfworld", ["", "cost", "transfer", "policy"], []],
  ["workspace-gke", ["", "cost", "scaling", "transfer", "checks", "policy"], GKE_OPTIONS],
];

const SCREEN = { width: 1440, height: 900 };

async function open(page: Page, address: string): Promise<void> {
  await page.goto(address, { waitUntil: "networkidle" });
  await expect(page.locator("main figure .\\@container:not(:has(svg))")).toHaveCount(0);
}

/** What sticks out of the window, scrolls sideways although there is room for a laptop, or lies under something else. */
function faultsOf(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const nameOf = (element: Element) => element.getAttribute("aria-label") ?? element.textContent.slice(0, 40);
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
    const tables = innerWidth < 1280 ? [] : [...document.querySelectorAll("main [role=region]:has(> table)")];
    const controls = [...document.querySelectorAll("select, button, nav a")].filter((each) => each.checkVisibility());
    const isCovered = (control: Element) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      return top !== null && !control.contains(top);
    };
    return [
      ...wide,
      ...tables
        .filter((table) => table.scrollWidth > table.clientWidth + 1)
        .map((table) => `cut off: ${nameOf(table)}`),
      ...controls.filter(isCovered).map((control) => `covered: ${nameOf(control)}`),
    ];
  });
}

test.describe.configure({ mode: "parallel" });

for (const [name, pages, options] of STUDIES) {
  test(`each results page of ${name} opens on its picture, is two screens at most, and hides nothing`, async ({
    page,
  }) => {
    test.skip(options !== undefined && !REAL_LOGS, "SKILLALIGN_REAL_LOGS names no folder");
    test.slow();
    if (options) await skillalign("import", path.join(REAL_LOGS!, name), "--experiment", name, ...options);
    for (const title of pages) {
      const address = `/experiments/${name}/${title}`;
      await page.setViewportSize(SCREEN);
      await open(page, address);
      const picture = (await page.locator("main").locator("figure, table").first().boundingBox())!;
      expect.soft(picture.y + picture.height, `the picture of ${address}`).toBeLessThanOrEqual(SCREEN.height);
      const height = await page.evaluate(() => document.documentElement.scrollHeight);
      expect.soft(height, `the height of ${address}`).toBeLessThanOrEqual(2 * SCREEN.height);
      for (const width of [390, 1280, 1920]) {
        await page.setViewportSize({ ...SCREEN, width });
        await expect
          .configure({ soft: true })
          .poll(() => faultsOf(page), { message: `${address} at ${width} px`, timeout: 5000 })
          .toEqual([]);
      }
    }
  });
}
