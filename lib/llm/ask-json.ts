import type { z } from "zod";
import type { ChatAnswer, ChatMessage, Llm } from "./client";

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
  return read(await llm.chat([...messages, ...again], options), schema);
}
