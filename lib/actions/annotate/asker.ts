import type { z } from "zod";
import { askForJson, type Answered } from "@/lib/llm/ask-json";
import { createLlm, LlmError, type ChatMessage, type Llm } from "@/lib/llm/client";
import { FailureStreak } from "@/lib/llm/failure-streak";
import { withoutSecrets } from "@/lib/secrets/mask";
import { UserError } from "@/lib/system/errors";
import type { AnnotateOptions } from "./options";

/** The kind of a request that the endpoint would not answer. */
export const REFUSED = "refused";

const ADVICE: Record<string, string> = {
  [REFUSED]: "Check --model, or lower --budget if the prompts are too long for it.",
  length: "Raise --max-tokens.",
};

/** Asks a model about many pairs, adds up what that cost, and gives up when the answers keep failing in one way. */
export class Asker {
  /** The tokens are as the endpoint reported them. */
  readonly usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  private readonly llm: Pick<Llm, "chat">;
  private readonly failures = new FailureStreak();
  private stopped: unknown;

  constructor(private readonly options: AnnotateOptions) {
    const { base_url: baseUrl = "", model, concurrency, retries, timeout: timeoutSeconds } = options;
    const llm = createLlm({ baseUrl, model, concurrency, retries, timeoutSeconds });
    this.llm = {
      chat: async (messages, settings) => {
        const answer = await llm.chat(messages, settings);
        this.usage.requests++;
        this.usage.inputTokens += answer.inputTokens ?? 0;
        this.usage.outputTokens += answer.outputTokens ?? 0;
        return answer;
      },
    };
  }

  async ask<Schema extends z.ZodType>(prompt: ChatMessage[], schema: Schema): Promise<Answered<z.output<Schema>>> {
    const answer = await askForJson(this.llm, prompt, schema, this.options.max_tokens).catch((error: unknown) => {
      if (error instanceof LlmError && error.requestOnly) return { fault: error.message, about: REFUSED };
      throw error;
    });
    if ("value" in answer) {
      this.failures.succeeded();
      return answer;
    }
    const fault = await withoutSecrets(answer.fault);
    const reason = this.failures.failed(answer.about, fault);
    if (reason) {
      const advice = ADVICE[answer.about] ?? "The model may not be up to this; try another.";
      this.stopped ??= new UserError(`${reason}\n${advice}`, 502);
    }
    return { ...answer, fault };
  }

  /** After a failure that ends the run, the work in flight still finishes, since its answers are paid for. */
  async each<Item>(items: readonly Item[], work: (item: Item, at: number) => Promise<void>): Promise<void> {
    const queue = items.entries();
    const worker = async (): Promise<void> => {
      for (const [at, item] of queue) {
        if (this.stopped) return;
        await work(item, at).catch((error: unknown) => (this.stopped ??= error));
      }
    };
    await Promise.all(Array.from({ length: this.options.concurrency }, worker));
    if (this.stopped) throw this.stopped;
  }
}
