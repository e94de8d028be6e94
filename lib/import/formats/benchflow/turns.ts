// BenchFlow's ATIF holds no arguments of tool calls. Its events hold the text of writes and edits, and all arguments only
// in later versions. Without them, an action is the tool with whatever its result says of the call.
import path from "node:path";
import { z } from "zod";
import { causeOf } from "@/lib/import/files/json";
import { readRecords } from "@/lib/import/files/records";
import { readText } from "@/lib/import/files/text";
import type { Step } from "@/lib/study/episode";
import { contentText } from "@/lib/trajectory/from-messages";
import { toolStep } from "@/lib/trajectory/from-tool-call";
import { addTurn, type Call, type Turn } from "@/lib/trajectory/from-turns";
import { readAtif, type ReadCall } from "../atif";
import { detail, label, warning } from "../harness-log";
import type { LogEntry } from "../importer";
import type { TrialFiles } from "../trial-files";

const part = z.object({
  type: label,
  content: z.unknown().optional(),
  path: label,
  oldText: detail(z.string()),
  newText: detail(z.string()),
});

const event = z.object({
  type: label,
  text: detail(z.string()),
  kind: label,
  title: label,
  status: label,
  raw_input: z.unknown().optional(),
  content: detail(z.array(part)),
});

const HAS_ARGUMENTS = /"raw_input":|"type":\s?"diff"/;

/** The name of the skill that was loaded, or the line in which the agent described its command. */
const SUBJECT = /^Launching skill: (.+)|^(?!```)(.{1,300})\n```/;

const readCall: ReadCall = ({ function_name: kind, arguments: given, extra }, result) => {
  const title = extra?.title ?? kind;
  // A title is sometimes the command itself.
  const tool = kind === "execute" ? "Terminal" : title;
  const [, skill, description] = SUBJECT.exec(result) ?? [];
  const subject = title === tool ? (skill ?? (kind === "execute" && description ? { description } : null)) : title;
  const step: Step = toolStep(tool, Object.keys(given ?? {}).length > 0 ? given : subject);
  return extra?.status === "failed" ? { ...step, failed: true } : step;
};

/** ACP wraps each part of a result in a code fence, longer than any fence inside it, for an editor to render. */
function unfenced(result: string): string {
  if (!result.startsWith("```")) return result;
  const kept: string[] = [];
  let closing: string | undefined;
  for (const line of result.split("\n")) {
    if (line.trimEnd() === closing) closing = undefined;
    else if (closing !== undefined || !(closing = /^(`{3,})\w*\s*$/.exec(line)?.[1])) kept.push(line);
  }
  return kept.join("\n");
}

/** Leaves of each result what the tool itself gave: no fences, and no echo of the call's description. */
function withPlainResults(turns: readonly Turn[]): Turn[] {
  let calls: Call[] = [];
  return turns.map((turn) => {
    if (turn.kind === "agent") calls = turn.calls;
    if (turn.kind !== "result") return turn;
    const description = SUBJECT.exec(turn.text)?.[2];
    const echoed = description && calls.some(({ step }) => step.action.includes(description));
    return { ...turn, text: unfenced(echoed ? turn.text.slice(description.length + 1) : turn.text) };
  });
}

/** A write or an edit, under Claude Code's names. A file's first diff is the call, and its others repeat that in hunks. */
function changesIn(content: readonly z.output<typeof part>[]): unknown {
  const byFile = new Map<unknown, object>();
  for (const { type, path: file, oldText, newText } of content) {
    if (type !== "diff" || byFile.has(file)) continue;
    const text = oldText ? { old_string: oldText, new_string: newText ?? "" } : { content: newText ?? "" };
    byFile.set(file, { file_path: file ?? "", ...text });
  }
  const changes = [...byFile.values()];
  // Flat, because only text at the top of the arguments keeps its lines.
  const numbered = changes.flatMap((change, index) =>
    Object.entries(change).map(([name, value]) => [index === 0 ? name : `${name}_${index + 1}`, value]),
  );
  return Object.fromEntries(numbered);
}

function turnsOf({ type, text, kind, title, status, content, raw_input: given }: z.output<typeof event>): Turn[] {
  if (type === "user_message") return [{ kind: "user", text: text ?? "" }];
  if (type === "agent_message") return [{ kind: "agent", text: text ?? "", calls: [] }];
  if (type === "agent_thought") return [{ kind: "agent", text: "", reasoning: text, calls: [] }];
  if (type !== "tool_call") return [];
  const result = contentText(content?.map((part) => part.content));
  const values = Object.keys(given ?? {}).length > 0 ? given : changesIn(content ?? []);
  const step = readCall({ function_name: kind ?? "tool", arguments: values, extra: { title, status } }, result);
  const call: Turn = { kind: "agent", text: "", calls: [{ step }] };
  return result ? [call, { kind: "result", text: result }] : [call];
}

/** The events that the ATIF file was made from. One to a line, so that damage costs only its own step. */
async function* readEvents(file: string): AsyncGenerator<LogEntry, Turn[] | null> {
  const turns: Turn[] = [];
  try {
    for await (const entry of readRecords(file)) {
      if (entry.kind === "record") for (const turn of turnsOf(event.parse(entry.value))) addTurn(turns, turn);
      if (entry.kind !== "bad") continue;
      if (entry.text.includes('"tool_call"')) {
        turns.push({ kind: "agent", text: "", calls: [{ step: { action: "[unreadable step]" } }] });
      }
      yield {
        kind: "problem",
        severity: "warning",
        file,
        line: entry.line,
        message: `${entry.message}; the episode is kept without this event`,
      };
    }
  } catch (error) {
    yield warning(`${causeOf(error)}; the episode is kept without its trajectory`, file);
    return null;
  }
  return withPlainResults(turns);
}

export async function* readTurns(files: TrialFiles): AsyncGenerator<LogEntry, Turn[] | null> {
  const eventFile = files.at(path.join(files.folder, "trajectory/acp_trajectory.jsonl"));
  if (eventFile && HAS_ARGUMENTS.test(await readText(eventFile).catch(() => ""))) {
    return yield* readEvents(eventFile);
  }
  const warnings: LogEntry[] = [];
  const atifFile = files.at(path.join(files.folder, "trainer/atif.json"));
  const atif = atifFile ? await readAtif(atifFile, files, (entry) => warnings.push(entry), readCall) : null;
  if (!atif && eventFile) return yield* readEvents(eventFile);
  yield* warnings;
  return atif && withPlainResults(atif.turns);
}
