import { z } from "zod";
import { LlmError, type ChatAnswer, type ChatMessage, type ChatOptions, type Llm } from "./client";

/** `about` is the same for faults of one kind: the field that was wrong, `json` or `length`. */
export type Answered<Value> = { value: Value } | { fault: string; about: string };

const CUT_ANSWER_CHARS = 200;

function jsonIn(text: string): unknown {
  // Models wrap their JSON in a code fence, or reason aloud before it.
  const said = text.split("</think>").at(-1)!;
  try {
    // Reasoning that never ended may hold a draft, which is no answer.
    return said.trimStart().startsWith("<think>")
      ? undefined
      : JSON.parse(said.slice(said.indexOf("{"), said.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

function read<Schema extends z.ZodType>({ text, truncated }: ChatAnswer, schema: Schema): Answered<z.output<Schema>> {
  if (truncated) return { fault: "it was cut off at the token limit", about: "length" };
  const json = jsonIn(text);
  if (json === undefined) return { fault: "it is not a JSON object", about: "json" };
  const result = schema.safeParse(json);
  if (result.success) return { value: result.data };
  const { path, message } = result.error.issues[0]!;
  return { fault: `${path.join(".")}: ${message}`, about: String(path[0]) };
}

/** Only its keys and types: llama.cpp turns a schema into a grammar, which a limit on length would make huge. */
function shapeOf(schema: z.ZodType): ChatOptions["shape"] {
  const whole = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return JSON.parse(
    JSON.stringify(whole, (key, value: unknown) =>
      /^(?:max[A-Z]|maximum$|minimum$|\$schema$)/.test(key) ? undefined : value,
    ),
  ) as ChatOptions["shape"];
}

/** Asks for one JSON object, and once more, saying what was wrong, if the answer is not valid. */
export async function askForJson<Schema extends z.ZodType>(
  llm: Pick<Llm, "chat">,
  messages: readonly ChatMessage[],
  schema: Schema,
  maxTokens?: number,
): Promise<Answered<z.output<Schema>>> {
  const options = { temperature: 0, maxTokens };
  const answer = await llm.chat(messages, options);
  const first = read(answer, schema);
  if ("value" in first) return first;
  // A model that rambles is cut off where its context ends, and then all of its answer would leave no room for another.
  const said = answer.truncated ? answer.text.slice(0, CUT_ANSWER_CHARS).replace(/\p{Cs}$/u, "") : answer.text;
  const again: ChatMessage[] = [
    { role: "assistant", content: said || "(no answer)" },
    { role: "user", content: `That answer is not valid (${first.fault}). Answer with the corrected JSON object only.` },
  ];
  const ask = (shape?: ChatOptions["shape"]): Promise<ChatAnswer> =>
    llm.chat([...messages, ...again], { ...options, shape });
  // A small model may write JSON only when its server makes it. The first request leaves a large one free to reason.
  const second = await ask(shapeOf(schema)).catch((error: unknown) => {
    if (error instanceof LlmError && error.requestOnly) return ask();
    throw error;
  });
  return read(second, schema);
}
