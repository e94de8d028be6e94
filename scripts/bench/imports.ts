import { rmSync } from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import type { Step } from "@/lib/study/episode";
import { formatNumber } from "@/lib/text/format";
import { ALL_LOG_WRITERS } from "@/lib/testing/harness-logs";
import { BUILT_CLI } from "@/lib/testing/server";
import { longContext, outcomes, study, writeLines, writeText } from "./corpus";
import { bytesIn, showBytes, showMs, timeCli, timeNode } from "./measure";

type Case = [name: string, episodes: number, write: (folder: string) => unknown];

function ownFormat(repeats: number): Case[] {
  const count = repeats * 700;
  const all = (): string[] => Array.from(study(repeats), (episode) => JSON.stringify(episode));
  const asTable = (): string => Papa.unparse(Array.from(study(repeats), ({ trajectory, ...row }) => row));
  return [
    ["JSON Lines", count, (folder) => writeLines(`${folder}/a.jsonl`, study(repeats))],
    ["JSON array", count, (folder) => writeText(`${folder}/a.json`, ["[", all().join(",\n"), "]"])],
    [
      "A file per episode",
      count,
      (folder) => all().forEach((text, index) => writeText(`${folder}/run/${index}.json`, [text])),
    ],
    ["CSV, outcomes only", count, (folder) => writeText(`${folder}/a.csv`, [asTable()])],
  ];
}

function harnesses(count: number): Case[] {
  return Object.entries(ALL_LOG_WRITERS).map(([name, write]) => [name, count, (folder) => write(folder, count)]);
}

/** Every importer, on little and on much. */
export async function* importRows(scratch: string, real: Step[][] | undefined): AsyncGenerator<string[]> {
  yield ["Input", "Episodes", "Size", "Import", "Peak memory", "Database", "Again, unchanged"];
  const cases: Case[] = [
    ...ownFormat(1),
    ...harnesses(200),
    ...ownFormat(30),
    ...harnesses(20_000),
    ...(real
      ? [["Real trajectories", 21_000, (folder) => writeLines(`${folder}/a.jsonl`, study(30, real))] satisfies Case]
      : []),
    ["JSON Lines", 210_000, (folder) => writeLines(`${folder}/a.jsonl`, study(300))],
    ["Outcomes only", 1_000_000, (folder) => writeLines(`${folder}/a.jsonl`, outcomes(10_000))],
    ["One 3.6 MB context in each", 140, (folder) => writeLines(`${folder}/a.jsonl`, longContext())],
  ];
  for (const [name, episodes, write] of cases) {
    const [logs, data] = [path.join(scratch, "logs"), path.join(scratch, "data")];
    write(logs);
    const first = await timeCli("import", logs, "--db", `${data}/a.db`);
    const again = await timeCli("import", logs, "--db", `${data}/a.db`);
    yield [
      name,
      formatNumber(episodes),
      showBytes(bytesIn(logs)),
      showMs(first.ms),
      showBytes(first.peakBytes),
      showBytes(bytesIn(data)),
      showMs(again.ms),
    ];
    for (const folder of [logs, data]) rmSync(folder, { recursive: true });
  }
}

const SMALL_HEAP_MB = 112;

/** How memory grows where each episode is a folder. A run fails if it does not fit into its heap limit. */
export async function* memoryRows(scratch: string): AsyncGenerator<string[]> {
  yield ["Input", "Episodes", "Heap limit", "CPU time", "Peak memory"];
  const [logs, data] = [path.join(scratch, "logs"), path.join(scratch, "data")];
  for (const format of ["harbor", "workspace"] as const) {
    for (const episodes of [2000, 20_000, 40_000]) {
      ALL_LOG_WRITERS[format](logs, episodes);
      for (const limit of episodes === 20_000 ? [null, SMALL_HEAP_MB] : [null]) {
        const flags = limit ? [`--max-old-space-size=${limit}`] : [];
        const { cpuMs, peakBytes } = await timeNode([...flags, BUILT_CLI, "import", logs, "--db", `${data}/a.db`]);
        yield [format, formatNumber(episodes), limit ? `${limit} MB` : "None", showMs(cpuMs), showBytes(peakBytes)];
        rmSync(data, { recursive: true });
      }
      rmSync(logs, { recursive: true });
    }
  }
}
