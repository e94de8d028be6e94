import type { Browser } from "@playwright/test";
import { formatNumber } from "@/lib/text/format";
import { appRoutes } from "@/lib/testing/routes";
import { startServer } from "@/lib/testing/server";
import { framesWhileScrolling, scriptBytes, timeToRedraw, timeToShow, withPage } from "./browser";
import { longRuns, writeLines } from "./corpus";
import { fetchText, median, repeated, ROUNDS, showBytes, showMs } from "./measure";

const EXPERIMENT = "/experiments/[name]";

/** Each page of the sidebar, as a path below its experiment's. */
export const PAGES = appRoutes()
  .filter(({ kind, path }) => kind === "page" && path.startsWith(EXPERIMENT) && !path.includes("[key]"))
  .map(({ path }) => path.slice(EXPERIMENT.length))
  .sort();

const UNSCORED = "aside select:has(option[value=zero])";
const METRICS = ["steps", "duration_s", "output_tokens"];
const FILTERED = ["", "/cost", "/scaling", "/transfer", "/tasks", "/policy"];
export const [TABLE, STEP] = ["main td", "[aria-current=step]"];
const CHART = "main .recharts-surface :is(.recharts-scatter-symbol, .recharts-reference-area)";
const CHARTED = ["", "/cost", "/scaling", "/transfer", "/policy"];

/** What a page shows last: its chart's marks, its steps, its preview or its table, or else why it has none. */
export function contentOf(name: string): string {
  const own = CHARTED.includes(name) ? CHART : { "/compare": STEP, "/figures": "main img" }[name];
  return `${own ?? `${TABLE}, main figure svg`}, main:not(:has(figure, table, img)) .border-dashed`;
}

/** The demo, which fills every page, in a browser with an empty cache. */
export async function* pageRows(db: string, browser: Browser): AsyncGenerator<string[]> {
  yield ["Page", "Content shown", "JavaScript", "Filter changed", "Metric changed", "Slider moved"];
  const server = await startServer(["view", "--db", db]);
  try {
    for (const name of PAGES) {
      const visits = await repeated(ROUNDS, (round) =>
        withPage(browser, async (page) => {
          const url = `${server.url.origin}/experiments/demo${name}`;
          const content = await timeToShow(page, url, contentOf(name));
          await page.waitForLoadState("networkidle");
          const script = await scriptBytes(page);
          const slider = name === "/policy" ? await timeToRedraw(page, "input[type=range]", String(8 + round)) : NaN;
          // A weight that has not been asked for before keeps the server's cache from answering.
          await page.goto(`${url}?beta=0.0${6 + round}`, { waitUntil: "networkidle" });
          const filter = FILTERED.includes(name) ? await timeToRedraw(page, UNSCORED, "zero") : NaN;
          // The chart is still following that change.
          await page.waitForTimeout(1000);
          const metric =
            FILTERED.includes(name) && name !== "/policy"
              ? await timeToRedraw(page, "aside select[title=Metric]", METRICS[round]!)
              : NaN;
          return [content, script, filter, metric, slider];
        }),
      );
      const shows = [showMs, showBytes, showMs, showMs, showMs];
      const medians = shows.map((_, index) => median(visits.map((visit) => visit[index]!)));
      yield [
        name || "Overview",
        ...medians.map((value, index) => (Number.isNaN(value) ? formatNumber(null) : shows[index]!(value))),
      ];
    }
  } finally {
    await server.stop();
  }
}

/** Compare on two very long runs. */
export async function* longRunRows(scratch: string, browser: Browser): AsyncGenerator<string[]> {
  const server = await startServer([
    "view",
    writeLines(`${scratch}/long.jsonl`, longRuns()),
    "--db",
    `${scratch}/long.db`,
  ]);
  try {
    await fetchText(`${server.url.origin}/api/experiments/long/search/build`, "", { method: "POST" });
    const visits = await repeated(ROUNDS, () =>
      withPage(browser, async (page) => {
        const open = await timeToShow(page, `${server.url.href}/compare`, STEP);
        await page.waitForLoadState("networkidle");
        return { open, frames: await framesWhileScrolling(page) };
      }),
    );
    const frames = visits.flatMap((visit) => visit.frames).sort((left, right) => left - right);
    yield ["Two runs of 2,000 steps", "First open", "Opened again", "Median frame while scrolling", "95th percentile"];
    yield [
      "Compare",
      ...[visits[0]!.open, visits.at(-1)!.open, median(frames), frames[Math.floor(frames.length * 0.95)]!].map(showMs),
    ];
  } finally {
    await server.stop();
  }
}
