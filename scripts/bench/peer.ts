import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import { scriptBytes, timeToOpen, timeToShow, withPage } from "./browser";
import { NEEDLE, study, writeText } from "./corpus";
import type { Headline } from "./headline";
import { bytesIn, fetchText, median, repeated, ROUNDS, timed, timeNode } from "./measure";
import { asPromptfoo, PEER_EVAL } from "./peer-format";

const PORT = "15500";
const ORIGIN = `http://127.0.0.1:${PORT}`;

/** `installed` is the folder in which promptfoo was installed, and `node` a Node that it runs on. */
export async function peerHeadline(
  scratch: string,
  installed: string,
  node: string,
  browser: Browser,
): Promise<Headline> {
  const file = writeText(path.join(scratch, "promptfoo.json"), asPromptfoo(study(30)));
  const folder = path.join(scratch, "promptfoo");
  const env = {
    ...process.env,
    PROMPTFOO_CONFIG_DIR: folder,
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  };
  const program = [
    "--import",
    import.meta.resolve("./peer-sandbox.js"),
    path.resolve(installed, "node_modules/promptfoo/dist/src/entrypoint.js"),
  ];
  const imports = await repeated(ROUNDS, () => {
    rmSync(folder, { recursive: true, force: true });
    return timeNode([...program, "import", file], node, env);
  });
  const disk = bytesIn(folder);

  async function whileServing<Result>(work: (startMs: number) => Promise<Result>): Promise<Result> {
    const started = performance.now();
    const server = spawn(node, [...program, "view", "-n", "-p", PORT], { env, stdio: "ignore" });
    const exited = once(server, "exit");
    try {
      while (!(await fetchText(ORIGIN).catch(() => null))) {
        if (server.exitCode !== null) throw new Error("promptfoo's server stopped before it answered.");
        await sleep(20);
      }
      return await work(performance.now() - started);
    } finally {
      server.kill();
      await exited;
    }
  }

  const starts = await repeated(ROUNDS, () => whileServing(async (startMs) => startMs));
  return whileServing(async () => {
    const visits = await repeated(ROUNDS, () =>
      withPage(browser, async (page) => {
        const resultsMs = await timeToShow(page, `${ORIGIN}/eval/${PEER_EVAL}`, "td", "task-000");
        await sleep(2000);
        const script = await scriptBytes(page);
        const button = page.locator('[aria-label="View output and test details"]').first();
        const open = (pointing: boolean): Promise<number> => timeToOpen(button, pointing, "[role=dialog]", "needle");
        const openMs = await open(false);
        // A reload would open the same dialog, which is in the address.
        await page.goto("about:blank").then(() => page.goto(`${ORIGIN}/eval/${PEER_EVAL}`));
        await button.waitFor({ state: "attached" }).then(() => sleep(2000));
        return { resultsMs, openMs, pointedMs: await open(true), script };
      }),
    );
    const search = `${ORIGIN}/api/eval/${PEER_EVAL}/table?limit=50&search=`;
    const searches = await repeated(ROUNDS, (round) =>
      timed(() => fetchText(search + NEEDLE.replace(/0$/, String(round)), "task-077")),
    );
    const ofVisits = (key: keyof (typeof visits)[number]): number => median(visits.map((visit) => visit[key]));
    return {
      importMs: median(imports.map((each) => each.ms)),
      importPeak: median(imports.map((each) => each.peakBytes)),
      disk,
      startMs: median(starts),
      tableMs: ofVisits("resultsMs"),
      chartMs: ofVisits("resultsMs"),
      slowestMs: ofVisits("resultsMs"),
      pointedMs: ofVisits("pointedMs"),
      openMs: ofVisits("openMs"),
      searchMs: median(searches),
      script: ofVisits("script"),
    };
  });
}
