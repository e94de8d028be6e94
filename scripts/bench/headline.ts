import { rmSync } from "node:fs";
import path from "node:path";
import type { Browser } from "@playwright/test";
import { formatNumber } from "@/lib/text/format";
import { startServer } from "@/lib/testing/server";
import { POINTING_MS, scriptBytes, timeToOpen, timeToShow, withPage } from "./browser";
import { NEEDLE } from "./corpus";
import { bytesIn, fetchText, median, repeated, ROUNDS, showBytes, showMs, timeCli, timed } from "./measure";
import { contentOf, PAGES, STEP, TABLE } from "./pages";

/** What is measured alike for SkillAlign and its peer. */
export interface Headline {
  importMs: number;
  importPeak: number;
  disk: number;
  startMs: number;
  tableMs: number;
  chartMs: number;
  slowestMs: number;
  openMs: number;
  pointedMs: number;
  searchMs: number;
  script: number;
}

const LINES: [keyof Headline, string, (value: number) => string][] = [
  ["importMs", "Import, until every analysis is ready", showMs],
  ["importPeak", "Import, peak memory", showBytes],
  ["disk", "On disk, with the search index", showBytes],
  ["startMs", "Start to first page served", showMs],
  ["tableMs", "Table of results shown, cold browser cache", showMs],
  ["chartMs", "Cost's chart drawn, beside promptfoo's table", showMs],
  ["slowestMs", "Our slowest page filled, beside promptfoo's table", showMs],
  ["openMs", "Open a trajectory (for us, an aligned pair)", showMs],
  ["pointedMs", `The same, after pointing at it for ${POINTING_MS} ms`, showMs],
  ["searchMs", "Search all trajectories", showMs],
  ["script", "JavaScript on first load (our heaviest page)", showBytes],
];

export function headlineRows(ours: Headline, peer: Headline | undefined): string[][] {
  return [
    ["At 21,000 episodes", "SkillAlign", ...(peer ? ["promptfoo", "Ratio"] : [])],
    ...LINES.map(([key, name, show]) => [
      name,
      show(ours[key]),
      ...(peer ? [show(peer[key]), `${formatNumber(peer[key] / ours[key], 1)}×`] : []),
    ]),
  ];
}

export async function ourHeadline(scratch: string, logs: string, browser: Browser): Promise<Headline> {
  const folder = path.join(scratch, "headline");
  const db = ["--db", path.join(folder, "a.db")];
  const imports = await repeated(ROUNDS, () => {
    rmSync(folder, { recursive: true, force: true });
    return timeCli("import", logs, ...db);
  });
  await timeCli("search", NEEDLE, ...db);
  const disk = bytesIn(folder);
  const starts = await repeated(ROUNDS, async () => {
    const started = performance.now();
    const server = await startServer(["view", ...db]);
    await fetchText(`${server.url.origin}/experiments/default`);
    const ms = performance.now() - started;
    await server.stop();
    return ms;
  });

  const server = await startServer(["view", ...db]);
  try {
    const base = `${server.url.origin}/experiments/default`;
    const load = (name: string, content: string): Promise<{ ms: number; script: number }[]> =>
      repeated(ROUNDS, () =>
        withPage(browser, async (page) => {
          const ms = await timeToShow(page, base + name, content);
          await page.waitForLoadState("networkidle");
          return { ms, script: await scriptBytes(page) };
        }),
      );
    const typical = (rounds: { ms: number }[]): number => median(rounds.map((each) => each.ms));
    const tables = await load("", TABLE);
    const loads = await repeated(PAGES.length, (index) => load(PAGES[index]!, contentOf(PAGES[index]!)));
    // Each is a pair that nothing has asked for. The page itself fetches the first row's.
    const open = (pointing: boolean): Promise<number[]> =>
      repeated(ROUNDS, (round) =>
        withPage(browser, async (page) => {
          await page.goto(`${base}/tasks`, { waitUntil: "networkidle" });
          const row = page.locator("tbody tr").nth(1 + round + (pointing ? ROUNDS : 0));
          return timeToOpen(row.getByRole("link").first(), pointing, STEP);
        }),
      );
    const [opens, pointed] = [await open(false), await open(true)];
    const search = `${server.url.origin}/api/experiments/default/search?q=`;
    const searches = await repeated(ROUNDS, (round) =>
      timed(() => fetchText(search + NEEDLE.replace(/0$/, String(round)), "task-077")),
    );
    return {
      importMs: median(imports.map((each) => each.ms)),
      importPeak: median(imports.map((each) => each.peakBytes)),
      disk,
      startMs: median(starts),
      openMs: median(opens),
      searchMs: median(searches),
      pointedMs: median(pointed),
      tableMs: typical(tables),
      chartMs: typical(loads[PAGES.indexOf("/cost")]!),
      slowestMs: Math.max(...loads.map(typical)),
      script: Math.max(...loads.flat().map((each) => each.script)),
    };
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}
