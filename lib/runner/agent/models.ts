import { createLlm, LlmError, type Llm } from "@/lib/llm/client";
import { getOrSet } from "@/lib/system/collections";

/** One model as one episode uses it. */
export interface Metered extends Pick<Llm, "chat"> {
  model: string;
  /** Null once a reply has come without its count. */
  usage: { input: number | null; output: number | null; replies: number };
}

const plus = (sum: number | null, more: number | null): number | null =>
  sum === null || more === null ? null : sum + more;

/** Shares a client for each model among episodes. A chat ends when its `signal` does, with that signal's reason. */
export function modelPool(settings: {
  concurrency: number;
  retries?: number;
  timeoutSeconds: number;
}): (baseUrl: string, model: string, signal: AbortSignal) => Metered {
  const clients = new Map<string, Llm>();
  return (baseUrl, model, signal) => {
    const key = JSON.stringify([baseUrl, model]);
    const client = (): Llm => getOrSet(clients, key, () => createLlm({ ...settings, baseUrl, model }));
    // A faulty address is refused now, before anything is paid for.
    client();
    const usage: Metered["usage"] = { input: 0, output: 0, replies: 0 };
    const chat: Llm["chat"] = async (messages, options) => {
      signal.throwIfAborted();
      let abandon = (): void => {};
      const abandoned = new Promise<never>((_, reject) => (abandon = () => reject(signal.reason)));
      signal.addEventListener("abort", abandon);
      try {
        const answer = await Promise.race([client().chat(messages, options), abandoned]);
        usage.input = plus(usage.input, answer.inputTokens);
        usage.output = plus(usage.output, answer.outputTokens);
        usage.replies++;
        return answer;
      } catch (error) {
        // A client whose endpoint has failed refuses all later requests, and the next episode deserves its own attempt.
        if (!(error instanceof LlmError && error.requestOnly)) clients.delete(key);
        throw error;
      } finally {
        signal.removeEventListener("abort", abandon);
      }
    };
    return { model, usage, chat };
  };
}
