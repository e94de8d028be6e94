// npm run bench -- [--only SECTION...] [--peer FOLDER --peer-node NODE] [--trajectories FOLDER]
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import path from "node:path";
import { Command, Option } from "commander";
import { launchBrowser } from "./browser";
import { commandRows, standaloneRows } from "./commands";
import { study, trajectoriesIn, writeLines } from "./corpus";
import { growthRows } from "./growth";
import { headlineRows, ourHeadline } from "./headline";
import { importRows, memoryRows } from "./imports";
import { showBytes } from "./measure";
import { longRunRows, pageRows } from "./pages";
import { peerHeadline } from "./peer";
import { routeRows } from "./routes";
import { benchStudies } from "./studies";

const SECTIONS = [
  "headline",
  "imports",
  "memory",
  "pages",
  "long-runs",
  "routes",
  "commands",
  "standalone",
  "growth",
] as const;
type Section = (typeof SECTIONS)[number];

const options = new Command("npm run bench --")
  .addOption(new Option("--only <section...>", "run only these").choices(SECTIONS).default(SECTIONS))
  .option("--peer <folder>", "a folder in which promptfoo is installed")
  .option("--peer-node <file>", "a Node that promptfoo runs on", process.execPath)
  .option("--trajectories <folder>", "logs in the episode format, whose real trajectories are used too")
  .parse()
  .opts<{ only: Section[]; peer?: string; peerNode: string; trajectories?: string }>();

const scratch = mkdtempSync(path.join(tmpdir(), "skillalign-bench-"));
const real = options.trajectories === undefined ? undefined : await trajectoriesIn(options.trajectories);
const browser = await launchBrowser();

const rowsOf: Record<Section, () => Promise<Iterable<string[]> | AsyncIterable<string[]>>> = {
  async headline() {
    const ours = await ourHeadline(scratch, writeLines(path.join(scratch, "headline.jsonl"), study(30)), browser);
    return headlineRows(
      ours,
      options.peer ? await peerHeadline(scratch, options.peer, options.peerNode, browser) : undefined,
    );
  },
  imports: async () => importRows(scratch, real),
  memory: async () => memoryRows(scratch),
  pages: async () => pageRows((await benchStudies(scratch, real))[0]!.db, browser),
  "long-runs": async () => longRunRows(scratch, browser),
  routes: async () => routeRows(await benchStudies(scratch, real)),
  commands: async () => commandRows(scratch, await benchStudies(scratch, real)),
  standalone: async () => standaloneRows(scratch),
  growth: async () => growthRows(scratch),
};

try {
  console.log(
    `${cpus().length} × ${cpus()[0]!.model}, ${showBytes(totalmem())}, Node ${process.versions.node}, Chromium ${browser.version()}`,
  );
  for (const section of options.only) {
    console.log(`\n## ${section}\n`);
    let count = 0;
    for await (const row of await rowsOf[section]()) {
      console.log(`| ${row.join(" | ")} |`);
      if (count++ === 0) console.log(`| --- |${" --: |".repeat(row.length - 1)}`);
    }
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
