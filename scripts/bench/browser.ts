import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type Locator, type Page } from "@playwright/test";
import { findBrowser } from "../find-browser";

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser() });
}

/** Works on a page with an empty cache. */
export async function withPage<Result>(browser: Browser, work: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    // The browser is still starting the tab's processes, which is no part of loading a page.
    await sleep(400);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** The page's clock at the first frame that holds this. Playwright's own waiting backs off by up to half a second. */
function shown(page: Page, selector: string, text: string): Promise<number> {
  return page
    .waitForFunction(
      ([wanted, words]) =>
        [...document.querySelectorAll(wanted!)].some(
          (element) => element.checkVisibility() && element.textContent.includes(words!),
        ) && performance.now(),
      [selector, text],
      { timeout: 120_000 },
    )
    .then((time) => time.jsonValue() as Promise<number>);
}

/** By the page's own clock, from the start of its navigation. */
export async function timeToShow(page: Page, url: string, selector: string, text = ""): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return shown(page, selector, text);
}

export const POINTING_MS = 300;

/** From a click to what it opens. With `pointing`, the pointer has rested on the target first, as a person's does. */
export async function timeToOpen(target: Locator, pointing: boolean, selector: string, text = ""): Promise<number> {
  if (pointing) await target.hover({ force: true }).then(() => sleep(POINTING_MS));
  const [ended, started] = await Promise.all([
    shown(target.page(), selector, text),
    target.evaluate((element: HTMLElement) => {
      const now = performance.now();
      element.click();
      return now;
    }),
  ]);
  return ended - started;
}

/** Every script that the page has loaded, as sent. */
export function scriptBytes(page: Page): Promise<number> {
  return page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter((entry) => new URL(entry.name).pathname.endsWith(".js"))
      .reduce((sum, entry) => sum + entry.encodedBodySize, 0),
  );
}

/** From changing a control to the frame after a table has changed. */
export function timeToRedraw(page: Page, control: string, value: string): Promise<number> {
  return page
    .locator(control)
    .first()
    .evaluate(
      (element, next) =>
        new Promise<number>((resolve) => {
          const started = performance.now();
          new MutationObserver((changes) => {
            if (changes.some(({ target }) => target.parentElement?.closest("table"))) {
              requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
            }
          }).observe(document.querySelector("main")!, {
            subtree: true,
            childList: true,
            characterData: true,
            attributes: true,
          });
          // React ignores a value that is set through the element's own property.
          Reflect.set(Object.getPrototypeOf(element), "value", next, element);
          element.dispatchEvent(new Event("change", { bubbles: true }));
        }),
      value,
    );
}

/** How long each frame takes while the page scrolls by 60 pixels a frame. */
export function framesWhileScrolling(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const times: number[] = [];
    for (let frame = 0; frame <= 200; frame++) {
      scrollBy(0, 60);
      times.push(await new Promise<number>(requestAnimationFrame));
    }
    return times.slice(1).map((time, frame) => time - times[frame]!);
  });
}
