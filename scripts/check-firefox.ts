// Follows the main paths through the demo in an ordinary Firefox: npx tsx scripts/check-firefox.ts FIREFOX [SCREENSHOTS]
// Puppeteer drives it, because Playwright needs its own build of Firefox or commands that the ESR lacks.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launch, type Browser, type Page } from "puppeteer-core";
import { appRoutes, fillRoute } from "@/lib/testing/routes";
import { startServer } from "@/lib/testing/server";

const [executablePath, screenshots] = process.argv.slice(2);
if (!executablePath) throw new Error("Usage: check-firefox.ts FIREFOX [SCREENSHOTS]");

const WIDE = { width: 1440, height: 900 };
const NARROW = { width: 390, height: 900 };
const PAGES = appRoutes()
  .filter(({ kind, path: route }) => kind === "page" && route.startsWith("/experiments") && !route.includes("[key]"))
  .map(({ path: route }) => fillRoute(route, { name: "demo" }));

const scratch = mkdtempSync(path.join(tmpdir(), "skillalign-firefox-"));

/** Keys and clicks work only once the page is hydrated, which is when React marks its elements. */
async function open(page: Page, address: URL): Promise<void> {
  await page.goto(address.href);
  await page.waitForFunction(
    "Object.keys(document.querySelector('main h1, main a') ?? {}).some((key) => key.startsWith('__reactProps'))",
  );
}

/** In the page: nothing overflows, and each chart has been drawn for the room that it has now. */
function fits(): boolean {
  const rooms = [...document.querySelectorAll('figure > [class~="@container"]')];
  return (
    document.documentElement.scrollWidth <= innerWidth &&
    rooms.every((room) => Math.abs(room.clientWidth - Number(room.querySelector("svg")?.getAttribute("width"))) <= 1)
  );
}

async function see(page: Page, text: string): Promise<void> {
  await page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
}

async function reach(page: Page, part: string): Promise<void> {
  await page.waitForFunction((wanted) => location.href.includes(wanted), {}, part);
}

/** Found by its text, since Firefox's accessibility tree lags behind the page. */
function press(page: Page, selector: string, text: string): Promise<void> {
  return page.locator(`${selector} ::-p-text(${text})`).click();
}

const CHECKS: Record<string, (page: Page, site: URL) => Promise<void>> = {
  async "every page shows and fits, wide and narrow"(page, site) {
    for (const address of PAGES) {
      await open(page, new URL(address, site));
      await page.waitForNetworkIdle({ idleTime: 200 });
      for (const viewport of [NARROW, WIDE]) {
        await page.setViewport(viewport);
        await page.waitForFunction(fits);
        if (!screenshots) continue;
        await page.screenshot({ path: path.join(screenshots, `${path.basename(address)}-${viewport.width}.png`) });
      }
    }
  },
  async "a point of the cost chart leads to a hurt task, its diff and a note"(page, site) {
    await open(page, new URL("/experiments/demo/cost", site));
    await page.locator('figure a[aria-label^="full"]').click();
    await reach(page, "/transfer");
    await page.locator('main table a[href*="/compare"]').click();
    await page.waitForSelector("[aria-current=step]");
    await page.keyboard.press("n");
    await page.locator("dialog[open] textarea").fill("The skill names a bowl.");
    await press(page, "dialog[open]", "Save");
    await page.waitForSelector("[role=note] ::-p-text(The skill names a bowl.)");
  },
  async "a slider changes the address"(page, site) {
    await open(page, new URL("/experiments/demo/tasks", site));
    await press(page, "nav", "Policy");
    await (await page.waitForSelector("input[type=range]"))!.press("End");
    await reach(page, "alpha=100");
  },
  async "an uploaded file becomes a result"(page, site) {
    const file = path.join(scratch, "uploaded.csv");
    const rows = [0, 1, 2, 3].map((task) => `none,t${task},${Number(task < 1)}\nfull,t${task},${Number(task < 3)}\n`);
    writeFileSync(file, `interface,task_id,reward\n${rows.join("")}`);
    await open(page, new URL("/?all", site));
    await (await page.$("input[type=file]:not([webkitdirectory])"))!.uploadFile(file);
    await page.locator('form[aria-label="Import preview"] button[type=submit]').click();
    await see(page, "75.0");
  },
};

if (screenshots) mkdirSync(screenshots, { recursive: true });
const server = await startServer(["demo", "--db", path.join(scratch, "demo.db")]);
let browser: Browser | undefined;
try {
  browser = await launch({ browser: "firefox", executablePath, defaultViewport: WIDE });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  for (const [name, check] of Object.entries(CHECKS)) {
    await check(page, server.url);
    assert.deepEqual(faults, [], name);
    console.log(`In Firefox, ${name}.`);
  }
} finally {
  await browser?.close();
  await server.stop();
  rmSync(scratch, { recursive: true, force: true });
}
