import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { startMockLlm, type MockHandlers } from "@/lib/testing/mock-llm";
import { askForJson } from "./ask-json";
import { createLlm } from "./client";

async function ask(chat: MockHandlers["chat"]) {
  const server = await startMockLlm({ chat });
  onTestFinished(() => server.close());
  const llm = createLlm({ baseUrl: server.baseUrl, model: "m" });
  const answer = await askForJson(llm, [{ role: "user", content: "Is it warm?" }], z.object({ warm: z.boolean() }));
  return { answer, formats: server.requests.map(({ body }) => body.response_format) };
}

const JSON_MODE = {
  type: "json_schema",
  json_schema: {
    name: "answer",
    schema: { type: "object", properties: { warm: { type: "boolean" } }, required: ["warm"] },
  },
};

test("a model that answers in prose is asked again in the server's JSON mode", async () => {
  expect(await ask((_, { body }) => (body.response_format ? '{"warm": true}' : "It is."))).toEqual({
    answer: { value: { warm: true } },
    formats: [undefined, JSON_MODE],
  });
});

test("a server without that mode is asked again without it", async () => {
  expect(
    await ask((messages, { body }) =>
      body.response_format ? { status: 400 } : messages.length > 1 ? '{"warm": false}' : "No.",
    ),
  ).toEqual({ answer: { value: { warm: false } }, formats: [undefined, JSON_MODE, undefined] });
});
