import { PassThrough } from "node:stream";
import { z } from "zod";
import { isObject, parseJson } from "@/lib/import/files/json";
import { plainIssue } from "@/lib/study/plain-issue";
import { callCommand, type Call } from "../command";

const replySchema = z.object({
  observation: z.string(),
  /** The episode's score so far. */
  reward: z.union([z.number(), z.boolean().transform(Number)]).nullish(),
  done: z.boolean().nullish(),
  failed: z.boolean().nullish(),
  instructions: z.string().nullish(),
  task: z.string().nullish(),
});

export type Reply = z.output<typeof replySchema>;

/** A fault of the environment, which is no failure of the agent. */
export class EnvironmentError extends Error {}

export interface Environment {
  ask(message: object): Promise<Reply>;
  /** Whatever the command started has ended by the time this settles. */
  close(): Promise<void>;
}

/** How long a command has to end by itself once its input is closed. */
const EXIT_MS = 2000;

/** Harnesses print all sorts of things between their replies. */
function replyIn(line: string): Record<string, unknown> | null {
  try {
    const value = parseJson(line.trim());
    return isObject(value) && ("observation" in value || "error" in value || "reward" in value) ? value : null;
  } catch {
    return null;
  }
}

/** Starts a command that answers each line of JSON with one. */
export function openEnvironment(call: Omit<Call, "input" | "onLine">): Environment {
  const input = new PassThrough();
  const closing = new AbortController();
  let deliver: ((reply: Record<string, unknown>) => void) | null = null;
  let unasked = false;
  const onLine = (line: string): void => {
    const reply = replyIn(line);
    if (reply === null) return;
    if (deliver) deliver(reply);
    else unasked = true;
    deliver = null;
  };
  const ended = callCommand({ ...call, input, onLine, signal: AbortSignal.any([call.signal, closing.signal]) });
  return {
    async ask(message) {
      const answered = new Promise<Record<string, unknown>>((resolve) => (deliver = resolve));
      input.write(`${JSON.stringify(message)}\n`);
      const reply = await Promise.race([answered, ended.then((end) => (end.kind === "failed" ? end.error : ""))]);
      if (typeof reply === "string") throw new EnvironmentError(reply || "it ended without replying");
      // Every later observation would belong to an earlier action.
      if (unasked) throw new EnvironmentError("it replied twice to one message");
      if (reply.error) throw new EnvironmentError(String(reply.error));
      const { data, error } = replySchema.safeParse(reply, { error: plainIssue });
      if (data) return data;
      throw new EnvironmentError(`its reply's ${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`);
    },
    async close() {
      input.end();
      const impatient = setTimeout(() => closing.abort(), EXIT_MS);
      await ended.finally(() => clearTimeout(impatient));
    },
  };
}
