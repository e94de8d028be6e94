import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { openDatabase } from "@/lib/db/database";
import { seededRandom } from "@/lib/stats/random";
import { countedEpisodes } from "@/lib/testing/contents";
import { jsonLines, onPostgres, POSTGRES, tempFolder, testLocation, writeFiles } from "@/lib/testing/database";
import { BUILT_CLI } from "@/lib/testing/server";

/** Long enough to take several transactions. */
function log(name: string, episodes = 9000) {
  const random = seededRandom(name);
  return jsonLines(
    Array.from({ length: episodes }, (_, index) => ({
      task_id: `t${index % 300}`,
      reward: Number(random() < 0.6),
      trajectory: [{ action: `go to ${random()}`, observation: `${random()}` }],
    })),
  );
}

function start(...args: string[]) {
  const child = spawn(process.execPath, [BUILT_CLI, ...args]);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  return { child, done: once(child, "close").then(([code]) => ({ code, output })) };
}

const table = (db: string) => text(start("table", "results", "--format", "json", "--db", db).child.stdout);
const rowCount = async (location: string, where = {}) =>
  (await openDatabase(location, { create: true })).read((transaction) => transaction.episode.count({ where }));

test("an import killed at random moments and run again equals a clean one", async () => {
  const folder = tempFolder({ "hint.jsonl": log("old"), "full.jsonl": log("full", 100) });
  const [killed, clean] = [await testLocation(), await testLocation()];
  await start("import", folder, "--db", killed).done;
  writeFiles(folder, { "hint.jsonl": log("new", 15_000), "none.jsonl": log("none") });
  const random = seededRandom("kills");
  for (let round = 0; round < 5; round++) {
    const before = await rowCount(killed);
    const { child, done } = start("import", folder, "--db", killed);
    while (child.exitCode === null && (await rowCount(killed)) === before) await sleep(10);
    await sleep(random() * 40 * 2 ** round);
    child.kill("SIGKILL");
    await done;
    const sizes = JSON.parse(await table(killed)).map((row: { episodes: number }) => row.episodes);
    for (const size of sizes) expect([100, 9000, 15_000]).toContain(size);
  }
  for (const db of [killed, clean]) expect((await start("import", folder, "--db", db).done).code).toBe(0);
  expect(await table(killed)).toBe(await table(clean));
  expect(await rowCount(killed)).toBe(24_100);
});

test("several importers and readers at once lose nothing", async () => {
  const names = ["none", "hint", "workflow", "full"];
  const folder = tempFolder(Object.fromEntries(names.map((name) => [`${name}.jsonl`, log(name)])));
  const db = await testLocation();
  const importers = [...names, "hint"].map(
    (name) => start("import", path.join(folder, `${name}.jsonl`), "--db", db).done,
  );
  await Promise.race(importers);
  const readers = await Promise.all([table(db), table(db)]);
  expect((await Promise.all(importers)).filter(({ code }) => code !== 0)).toEqual([]);
  for (const rows of readers) for (const row of JSON.parse(rows)) expect(row.episodes).toBe(9000);
  expect(JSON.parse(await table(db)).map((row: { episodes: number }) => row.episodes)).toEqual([
    9000, 9000, 9000, 9000,
  ]);
  expect(await rowCount(db)).toBe(36_000);
});

async function expectRecovery(db: string, fail: (big: string) => Promise<unknown>) {
  const folder = tempFolder({ "none.jsonl": log("none", 10), "hint.jsonl": log("hint", 30_000) });
  await start("import", path.join(folder, "none.jsonl"), "--db", db).done;
  await fail(path.join(folder, "hint.jsonl"));
  expect(await countedEpisodes(db)).toHaveLength(10);
  await importPaths({ location: db, paths: [{ path: folder }] });
  expect(await rowCount(db)).toBe(30_010);
}

test.skipIf(POSTGRES || process.platform === "win32")(
  "a full disk gives one clear line and a usable database",
  async () => {
    const db = await testLocation();
    await expectRecovery(db, async (big) => {
      // A limit on file size makes writes fail as they do on a full disk.
      const limited = ["-c", 'ulimit -f 3000; exec "$@"', "sh", process.execPath, BUILT_CLI, "import", big, "--db", db];
      const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(/^(?:Importing.*\n)*skillalign: Cannot use .*the disk is full.*\n$/),
      ]);
    });
  },
);

test.runIf(POSTGRES)("a dropped connection gives one clear line and a usable database", async () => {
  const db = await testLocation();
  await expectRecovery(db, async (big) => {
    const { child, done } = start("import", big, "--db", `${db}?application_name=dropped`);
    const drop =
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'dropped' AND query LIKE 'INSERT INTO \"Episode\"%'";
    while (child.exitCode === null) await onPostgres(db, drop);
    expect(await done).toEqual({
      code: 2,
      output: expect.stringMatching(/^(?:Importing.*\n)*skillalign: Cannot use .*connection was lost.*\n$/),
    });
  });
});

test("a busy port, a missing path and an unwritable folder each get one line", async () => {
  const folder = tempFolder({ "hint.jsonl": log("hint", 2) });
  const busy = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void busy.close());
  await once(busy, "listening");
  const db = await testLocation();
  const cases: [string[], RegExp][] = [
    [["view", "--db", db, "--port", String((busy.address() as AddressInfo).port)], /already in use/],
    [["import", path.join(folder, "missing"), "--db", db], /no such file or folder/],
    // Permissions do not stop root, but nobody can make a folder inside a file.
    [["import", folder, "--db", path.join(folder, "hint.jsonl", "x", "a.db")], /folder that you can write to/],
    [["table", "results", "--db", path.join(folder, "absent.db")], /no database at/],
  ];
  for (const [args, message] of cases) {
    const { code, output } = await start(...args).done;
    expect([code, output.split("\n")]).toEqual([2, [expect.stringMatching(message), ""]]);
  }
});

test.each([["report"], ["export", "episodes"]])("%s is not written over an imported log", async (...command) => {
  const content = log("kept", 10);
  const [file, db] = [path.join(tempFolder({ "hint.jsonl": content }), "hint.jsonl"), await testLocation()];
  await start("import", file, "--db", db).done;
  const { code, output } = await start(...command, "-o", file, "--db", db).done;
  expect([code, output]).toEqual([2, expect.stringContaining("is an imported log")]);
  expect(readFileSync(file, "utf8")).toBe(content);
});
