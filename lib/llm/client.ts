import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, embedMany, generateText, type JSONValue } from "ai";
import pLimit from "p-limit";
import { startOf } from "@/lib/secrets/mask";
import { messageOf, UserError } from "@/lib/system/errors";
import { whyCut } from "./cut-prompt";
import { createDialect } from "./dialect";
import { askedWait, fetchWithin, LONGEST_WAIT_MS, withRetries } from "./transport";

/** The only place that a key is read from, so that it never lands in a command line, a plan or the database. */
const API_KEY_VARIABLE = "SKILLALIGN_API_KEY";

export interface Endpoint {
  /** Up to and including the version, such as `http://localhost:8000/v1`. There is no default. */
  baseUrl: string;
  model: string;
  /** Requests in flight at once. Default 4. */
  concurrency?: number;
  /** Further attempts after a timeout, a failed connection, 408, 409, 429 or 5xx. Default 3. */
  retries?: number;
  /** For each attempt. Default 120. */
  timeoutSeconds?: number;
}

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface ChatOptions {
  temperature?: number;
  maxTokens?: number;
  seed?: number;
  /** A JSON Schema that the server is to hold the answer to. Not every server can. */
  shape?: JSONValue;
}

export interface ChatAnswer {
  text: string;
  /** Whether the token limit cut it short. */
  truncated: boolean;
  inputTokens: number | null;
  outputTokens: number | null;
}

/** Both methods wait for a free slot, and fail with an `LlmError`. */
export interface Llm {
  chat(messages: readonly ChatMessage[], options?: ChatOptions): Promise<ChatAnswer>;
  /** One vector for each text, in order. */
  embed(texts: readonly string[]): Promise<number[][]>;
}

export class LlmError extends UserError {
  constructor(
    message: string,
    /** True when the endpoint refused this one request, such as a prompt that is too long, and others may succeed. */
    readonly requestOnly: boolean,
  ) {
    super(message, 502);
  }
}

// Self-hosted servers refuse batches far smaller than OpenAI's limit.
const TEXTS_PER_REQUEST = 32;
const REQUEST_REFUSED = [400, 413, 422];
const DETAIL_LENGTH = 300;

function checkedUrl(baseUrl: string): string {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UserError("The base URL must start with http:// or https://, such as http://localhost:8000/v1.");
  }
  if (url.username || url.password || url.search) {
    throw new UserError(`The base URL takes no user, password or query. Put the key in ${API_KEY_VARIABLE}.`);
  }
  return url.origin + url.pathname;
}

function explain(error: unknown, baseUrl: string, key: string | undefined): LlmError {
  const call = APICallError.isInstance(error) ? error : undefined;
  const statusCode = call?.statusCode;
  // Some servers quote the key that they refuse.
  const said = call?.responseBody || messageOf(error);
  const detail = startOf((key ? said.replaceAll(key, "[key]") : said).replace(/\s+/g, " "), DETAIL_LENGTH);
  const what =
    statusCode === undefined
      ? "failed"
      : statusCode < 300
        ? "did not answer as an OpenAI-compatible endpoint"
        : `answered ${statusCode}`;
  const wait = (call && askedWait(call)) ?? 0;
  const advice =
    statusCode === 401 || statusCode === 403
      ? ` Check ${API_KEY_VARIABLE}.`
      : wait > LONGEST_WAIT_MS
        ? ` It asks to wait ${Math.ceil(wait / 60_000)} minutes.`
        : "";
  return new LlmError(`${baseUrl} ${what}: ${detail}${advice}`, REQUEST_REFUSED.includes(statusCode ?? 0));
}

export function createLlm({ baseUrl, model, concurrency = 4, retries = 3, timeoutSeconds = 120 }: Endpoint): Llm {
  const baseURL = checkedUrl(baseUrl);
  const apiKey = process.env[API_KEY_VARIABLE]?.trim() || undefined;
  const dialect = createDialect(() =>
    process.stderr.write("The model refuses a temperature, so it samples at its default and its answers may vary.\n"),
  );
  const provider = createOpenAICompatible({
    name: "endpoint",
    baseURL,
    apiKey,
    fetch: fetchWithin(timeoutSeconds),
    transformRequestBody: dialect.adapt,
  });
  const limit = pLimit(concurrency);
  let broken: LlmError | null = null;

  const request = <Result>(send: () => Promise<Result>): Promise<Result> =>
    limit(async () => {
      // Once the endpoint itself has failed, the requests that were waiting fail at once instead of each retrying.
      if (broken) throw broken;
      return withRetries(() => dialect.learning(send), retries).catch((error: unknown) => {
        const failure = explain(error, baseURL, apiKey);
        if (!failure.requestOnly) broken = failure;
        throw failure;
      });
    });

  return {
    async chat(messages, { temperature, maxTokens, seed, shape } = {}) {
      const { text, finishReason, usage } = await request(() =>
        generateText({
          model: provider.chatModel(model),
          messages: [...messages],
          allowSystemInMessages: true,
          maxOutputTokens: maxTokens,
          maxRetries: 0,
          temperature,
          seed,
          providerOptions: shape
            ? { endpoint: { response_format: { type: "json_schema", json_schema: { name: "answer", schema: shape } } } }
            : undefined,
        }),
      );
      const prompt = usage.raw ? (usage.inputTokens ?? null) : null;
      // Most servers count cached tokens among the prompt's, and some beside them.
      const cached = usage.inputTokenDetails.cacheReadTokens ?? 0;
      const inputTokens = prompt !== null && cached > prompt ? prompt + cached : prompt;
      const cut = await whyCut(
        messages.map(({ content }) => content),
        inputTokens,
      );
      if (cut) throw new LlmError(`${baseURL} ${cut}`, true);
      return {
        text,
        truncated: finishReason === "length",
        inputTokens,
        outputTokens: usage.raw ? (usage.outputTokens ?? null) : null,
      };
    },
    async embed(texts) {
      const batches = Array.from({ length: Math.ceil(texts.length / TEXTS_PER_REQUEST) }, (_, batch) =>
        request(async () => {
          const values = texts.slice(batch * TEXTS_PER_REQUEST, (batch + 1) * TEXTS_PER_REQUEST);
          const { embeddings } = await embedMany({
            model: provider.embeddingModel(model),
            values,
            maxRetries: 0,
          });
          if (embeddings.length === values.length) return embeddings;
          throw new Error(`it returned ${embeddings.length} vectors for ${values.length} texts`);
        }),
      );
      return (await Promise.all(batches)).flat();
    },
  };
}
