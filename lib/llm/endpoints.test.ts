import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getGlobalDispatcher } from "undici";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startMockLlm, type MockHandlers, type MockReply } from "@/lib/testing/mock-llm";
import { createLlm } from "./client";

vi.mock("node:timers/promises", () => ({ setTimeout: vi.fn(async () => {}) }));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.mocked(sleep).mockClear();
});

async function connect(handlers: MockHandlers) {
  const server = await startMockLlm(handlers);
  onTestFinished(() => server.close());
  const llm = createLlm({ baseUrl: server.baseUrl, model: "tiny", timeoutSeconds: 600 });
  return { server, ask: (content = "Hi") => llm.chat([{ role: "user", content }], { temperature: 0, maxTokens: 9 }) };
}

const NO_MAX_TOKENS = { status: 400, message: "Unsupported parameter: 'max_tokens' is not supported with this model." };

test("learns what a reasoning model refuses, and says once that the temperature is gone", async () => {
  const said = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { server, ask } = await connect({
    chat(_, { body }) {
      if ("max_tokens" in body) return NO_MAX_TOKENS;
      return "temperature" in body
        ? { status: 400, message: "Unsupported value: 'temperature' does not support 0" }
        : "ok";
    },
  });
  expect(await Promise.all([ask(), ask()])).toMatchObject([{ text: "ok" }, { text: "ok" }]);
  server.requests.length = 0;
  await ask();
  expect(server.requests).toMatchObject([{ body: { max_completion_tokens: 9 } }]);
  expect(said.mock.calls).toEqual([[expect.stringContaining("refuses a temperature")]]);
});

test("a refusal that adapting does not end is an error", async () => {
  const { server, ask } = await connect({ chat: () => NO_MAX_TOKENS });
  await expect(ask()).rejects.toThrow("answered 400");
  expect(server.requests).toHaveLength(2);
});

test.each([
  ["60", 60_000],
  ["Tue, 01 Jan 2030 00:01:30 GMT", 90_000],
  ["soon", 2000],
])("Retry-After: %s waits %i ms", async (retryAfter, wait) => {
  vi.spyOn(Date, "now").mockReturnValue(Date.UTC(2030, 0, 1));
  const replies: MockReply[] = [{ status: 429, retryAfter }, "ok"];
  const { ask } = await connect({ chat: () => replies.shift()! });
  expect((await ask()).text).toBe("ok");
  expect(vi.mocked(sleep).mock.calls).toEqual([[wait]]);
});

test("a wait of an hour is reported instead", async () => {
  const { server, ask } = await connect({ chat: () => ({ status: 429, retryAfter: "3600" }) });
  await expect(ask()).rejects.toThrow("It asks to wait 60 minutes.");
  expect(server.requests).toHaveLength(1);
});

test("the HTTP library's own timeouts are off", async () => {
  const dispatch = vi.spyOn(getGlobalDispatcher(), "dispatch");
  await (await connect({ chat: () => "ok" })).ask();
  expect(dispatch.mock.calls[0]![0]).toMatchObject({ headersTimeout: 0, bodyTimeout: 0 });
});

// Each word is one token.
const LONG = " word".repeat(5000);

test.each([2050, 4096, 2900])("reading %i of 5,000 tokens is a cut prompt", async (promptTokens) => {
  const { ask } = await connect({ chat: () => "ok", promptTokens });
  await expect(ask(LONG)).rejects.toMatchObject({ requestOnly: true, message: expect.stringContaining("about 5,000") });
  vi.stubEnv("SKILLALIGN_ALLOW_CUT_PROMPTS", "1");
  expect((await ask(LONG)).text).toBe("ok");
});

test.each([0, 3900, 6500])("a count of %i for 5,000 tokens is no sign of a cut", async (promptTokens) => {
  const { ask } = await connect({ chat: () => "ok", promptTokens });
  expect((await ask(LONG)).text).toBe("ok");
});

test.each([
  ["among", 1030],
  ["beside", 30],
])("cached tokens count as input when a server reports them %s the prompt's", async (_, prompt_tokens) => {
  const usage = { prompt_tokens, completion_tokens: 3, prompt_tokens_details: { cached_tokens: 1000 } };
  const choices = [{ index: 0, message: { role: "assistant", content: "ok" }, finish_reason: "stop" }];
  const server = createServer((_request, response) => response.end(JSON.stringify({ choices, usage })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const llm = createLlm({ baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, model: "tiny" });
  expect(await llm.chat([{ role: "user", content: "Hi" }])).toMatchObject({ inputTokens: 1030 });
});
