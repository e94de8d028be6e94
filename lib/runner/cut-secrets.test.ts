import { expect, onTestFinished, test } from "vitest";
import { createLlm } from "@/lib/llm/client";
import { masked } from "@/lib/secrets/mask";
import { messageOf } from "@/lib/system/errors";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { ONE_RUN, study } from "@/lib/testing/run-plan";
import { applyCheck, readCheck } from "./agent/checks";

// Built from parts, so that no scanner takes this file for a leak.
const PIECE = "a1B2c3D4e5";
const KEY = `sk-${PIECE.repeat(4)}`;
const dots = (count: number) => ".".repeat(count);

test.each([
  ["error", `console.error("${KEY} ${dots(1960)}"); process.exitCode = 1`],
  ["output", `console.log("${KEY} ${dots(160)}")`],
])("a key that the end of a command's %s would cut is left out", async (_, script) => {
  const { run, log } = study({ ...ONE_RUN, interfaces: "none", command: [process.execPath, "-e", script] });
  await run();
  const shown = JSON.stringify(await masked(log()));
  expect(shown).toContain(dots(160));
  expect(shown).not.toContain(PIECE);
});

test("so is one that a check's evidence would cut", async () => {
  const graded = { task: "Say x.", answer: `${dots(180)} ${KEY}` };
  const { evidence } = await applyCheck(readCheck({ equals: "x" }), graded, {
    model: "",
    chat: () => Promise.reject(),
  });
  expect(await masked(evidence)).not.toContain(PIECE);
});

test("and one that an endpoint's refusal would cut", async () => {
  const server = await startMockLlm({ chat: () => ({ status: 400, message: `${dots(260)} ${KEY}` }) });
  onTestFinished(() => server.close());
  const llm = createLlm({ baseUrl: server.baseUrl, model: "tiny" });
  const message = await llm.chat([{ role: "user", content: "Hi" }]).catch(messageOf);
  expect(message).toContain(dots(260));
  expect(await masked(message)).not.toContain(PIECE);
});
