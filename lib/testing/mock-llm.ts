import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ChatMessage } from "@/lib/llm/client";

export interface MockRequest {
  path: string;
  authorization: string | undefined;
  body: { model: string; messages?: ChatMessage[]; input?: string[] } & Record<string, unknown>;
}

/** An answer's text, one that the token limit cut short, or a failure to answer with. */
export type MockReply = string | { cut: string } | { status: number; message?: string; retryAfter?: string };

export interface MockHandlers {
  chat?(messages: ChatMessage[], request: MockRequest): MockReply | Promise<MockReply>;
  /** The prompt tokens to report. Default 11. */
  promptTokens?: number;
  embed?(text: string): number[];
}

export interface MockLlm {
  baseUrl: string;
  requests: MockRequest[];
  /** The most requests that were open at once. */
  peak: number;
  close(): Promise<void>;
}

/** An OpenAI-compatible server on a free loopback port. Its failures ask for an immediate retry, so tests stay quick. */
export async function startMockLlm({ chat, embed, promptTokens = 11 }: MockHandlers): Promise<MockLlm> {
  const answer = async (request: MockRequest): Promise<[status: number, body: unknown, retryAfter?: string]> => {
    if (request.path === "/v1/embeddings" && embed) {
      return [200, { data: request.body.input!.map((text, index) => ({ index, embedding: embed(text) })) }];
    }
    const isChat = request.path === "/v1/chat/completions" && chat;
    const reply: MockReply = isChat
      ? await chat(request.body.messages!, request)
      : { status: 404, message: "Not found" };
    if (typeof reply !== "string" && "status" in reply) {
      return [reply.status, { error: { message: reply.message ?? "Refused" } }, reply.retryAfter];
    }
    const [content, reason] = typeof reply === "string" ? [reply, "stop"] : [reply.cut, "length"];
    const choice = { index: 0, message: { role: "assistant", content }, finish_reason: reason };
    return [
      200,
      {
        choices: [choice],
        usage: { prompt_tokens: promptTokens, completion_tokens: 3, total_tokens: promptTokens + 3 },
      },
    ];
  };

  let open = 0;
  const server = createServer(async (incoming, response) => {
    mock.peak = Math.max(mock.peak, ++open);
    const body = (await json(incoming)) as MockRequest["body"];
    const request = { path: incoming.url!, authorization: incoming.headers.authorization, body };
    mock.requests.push(request);
    const [status, reply, retryAfter] = await answer(request);
    open--;
    response.writeHead(status, {
      "content-type": "application/json",
      ...(retryAfter ? { "retry-after": retryAfter } : { "retry-after-ms": "1" }),
    });
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mock: MockLlm = {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    peak: 0,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return mock;
}
