// What the readers of harnesses' logs share.
import path from "node:path";
import { z } from "zod";
import type { ErrorKind } from "@/lib/study/error-kinds";
import type { Turn } from "@/lib/trajectory/from-turns";
import { isObject } from "../files/json";
import type { Candidate, LogEntry, Run } from "./importer";

/** A detail that a harness may leave out or get wrong, neither of which is a reason to lose the episode. */
export function detail<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<z.ZodNullable<Schema>>> {
  return schema.nullish().catch(null);
}

export const label = detail(z.string().trim().min(1));
export const options = detail(z.record(z.string(), z.unknown()));
const numeral = z
  .string()
  .regex(/^\d{1,15}(?:\.\d+)?$/)
  .transform(Number);
export const amount = detail(z.number().nonnegative().or(numeral));

/** Throws the first fault, with its place. */
export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path: place, message } = result.error.issues[0]!;
  throw new Error(`${place.length > 0 ? `${place.join(".")}: ` : ""}${message.replace(/^Invalid input: /, "")}`);
}

export function warning(message: string, file?: string): LogEntry {
  return { kind: "problem", severity: "warning", line: null, message, ...(file && { file }) };
}

export function runAt(folder: string): Run {
  return { path: folder, name: path.basename(folder) };
}

/** The file's object, when it has the key that marks a format. */
export async function objectWith(key: string, candidate: Candidate): Promise<Record<string, unknown> | null> {
  const value = await candidate.json();
  return isObject(value) && key in value ? value : null;
}

export interface Usage {
  /** With the cache. */
  input: number | null;
  output: number | null;
  cached: number | null;
  cost: number | null;
}

/** A total is unknown when any part of it is. */
export function total(parts: readonly (number | null | undefined)[]): number | null {
  if (parts.length === 0 || parts.some((part) => part === null || part === undefined)) return null;
  return parts.reduce<number>((sum, part) => sum + part!, 0);
}

/** Input tokens with the cache included. An agent that leaves it out shows that by reporting more cache than input. */
export function withCache(input: number | null | undefined, cached: number | null | undefined): number | null {
  if (input === null || input === undefined) return null;
  return cached && cached > input ? input + cached : input;
}

/** No model call is free of tokens, so a harness's 0 is what it writes when it did not count. */
export function counted(tokens: number | null | undefined): number | null {
  return tokens || null;
}

export const NO_REPLY = { error: "The model never replied", error_kind: "no-reply" } as const;

/** The agent was prompted and said nothing. Counted output shows instead that the trajectory is incomplete. */
export function neverReplied(
  turns: readonly Turn[] | null | undefined,
  outputTokens: number | null | undefined,
): boolean {
  return !outputTokens && Boolean(turns?.length) && turns!.every(({ kind }) => kind === "user");
}

/** An episode's error, with its kind where the log says more than the error's text does. */
export interface Failure {
  error?: string | null;
  error_kind?: ErrorKind | null;
}
