import { APICallError } from "ai";

type Body = Record<string, unknown>;

/** What OpenAI's reasoning models say. Gateways pass the message on, but not always its `param` and `code`. */
const REFUSAL = /unsupported (?:parameter|value): \W{0,4}(max_tokens|temperature)\b/i;

export interface Dialect {
  /** A request's body without what the model has refused. */
  adapt: (body: Body) => Body;
  /** Sends again after each refusal that `adapt` can avoid. */
  learning<Result>(send: () => Promise<Result>): Promise<Result>;
}

/** Learns from a model's refusals, since its name says nothing behind a gateway or as a deployment. */
export function createDialect(onDefaultTemperature: () => void): Dialect {
  const refused = new Set<string>();
  const learning: Dialect["learning"] = (send) =>
    send().catch((error: unknown) => {
      if (!APICallError.isInstance(error) || error.statusCode !== 400) throw error;
      const name = REFUSAL.exec(error.responseBody ?? "")?.[1]!.toLowerCase();
      if (name === undefined || (error.requestBodyValues as Body)[name] === undefined) throw error;
      if (name === "temperature" && !refused.has(name)) onDefaultTemperature();
      refused.add(name);
      return learning(send);
    });
  return {
    learning,
    adapt: (body) => ({
      ...body,
      ...(refused.has("max_tokens") && { max_tokens: undefined, max_completion_tokens: body.max_tokens }),
      ...(refused.has("temperature") && { temperature: undefined }),
    }),
  };
}
