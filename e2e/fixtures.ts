import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { BUILT_CLI, startServer, type RunningServer } from "@/lib/testing/server";
import { DATABASE } from "./server";

export { expect };

/** Runs the built CLI on the test server's database, which already holds `demo`, and returns its stdout. */
export async function skillalign(...args: string[]): Promise<string> {
  const env = { ...process.env, SKILLALIGN_DB: DATABASE };
  return (await promisify(execFile)(process.execPath, [BUILT_CLI, ...args], { env, maxBuffer: 1 << 28 })).stdout;
}

export async function expectAccessible(page: Page): Promise<void> {
  // After a navigation the title is streamed, and may follow the page.
  await expect(page).toHaveTitle(/./);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

interface Fixtures {
  /** Imports records in the episode format into an experiment of the test's own, and returns its name. */
  experimentWith(records: object[]): Promise<string>;
  /** Starts another `skillalign view` with these arguments on a database of its own, and returns its address. */
  ownServer(...args: string[]): Promise<URL>;
}

export const test = base.extend<Fixtures>({
  // A script error or a blocked resource fails whichever test met it.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => void (/Content Security Policy/.test(message.text()) && faults.push(message.text())),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
  experimentWith: async ({}, use, testInfo) => {
    await use(async (records) => {
      const name = `test-${randomUUID().slice(0, 8)}`;
      const file = testInfo.outputPath(name, "episodes.jsonl");
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
      await skillalign("import", file, "--experiment", name);
      return name;
    });
  },
  ownServer: async ({}, use, testInfo) => {
    const servers: RunningServer[] = [];
    await use(async (...args) => {
      servers.push(await startServer(["view", "--db", testInfo.outputPath("own.db"), ...args]));
      return servers.at(-1)!.url;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },
});
