// Harbor's Terminus agents answer in JSON, and some of their logs hold the commands nowhere else.
import { z } from "zod";
import type { Step } from "@/lib/study/episode";
import { jsonOrText } from "@/lib/trajectory/from-json";
import { toolStep } from "@/lib/trajectory/from-tool-call";
import type { Call, Turn } from "@/lib/trajectory/from-turns";
import { detail, label } from "../harness-log";

const command = z.object({ keystrokes: z.string() });

const reply = z.object({
  analysis: label,
  plan: label,
  commands: z.array(command),
  task_complete: detail(z.boolean()),
});

const SKILL_REQUEST = /\{\s*"load_skill"\s*:\s*"([^"]+)"\s*\}/;

/** Without its `duration`, the time to wait, which would make two runs of one command look different. */
export function terminusStep(tool: string, given: unknown): Step | null {
  const keystrokes = tool === "bash_command" && command.safeParse(given).data?.keystrokes;
  return typeof keystrokes === "string" ? toolStep(tool, keystrokes) : null;
}

function wordsAround(message: string, start: number, end: number, inside: (string | null | undefined)[] = []): string {
  const before = message
    .slice(0, start)
    .trimEnd()
    .replace(/```(?:json)?$/, "");
  const after = message.slice(end).replace(/^\s*```/, "");
  return [before, ...inside, after].filter((part) => part?.trim()).join("\n\n");
}

/** The words and commands of a reply, under the names that Terminus gives them as tool calls. Null for other text. */
export function terminusTurn(message: string): { text: string; calls: Call[] } | null {
  const [start, end] = [message.indexOf("{"), message.lastIndexOf("}") + 1];
  if (start === -1) return null;
  const request = SKILL_REQUEST.exec(message);
  if (request) {
    const text = wordsAround(message, request.index, request.index + request[0].length);
    return { text, calls: [{ step: toolStep("load_skill", request[1]) }] };
  }
  const parsed = reply.safeParse(jsonOrText(message.slice(start, end))).data;
  if (!parsed) return null;
  const steps = parsed.commands.map(({ keystrokes }) => toolStep("bash_command", keystrokes));
  if (parsed.task_complete) steps.push(toolStep("mark_task_complete", null));
  return {
    text: wordsAround(message, start, end, [parsed.analysis, parsed.plan]),
    calls: steps.map((step) => ({ step })),
  };
}

/** Terminus wraps the task in pages of instructions. */
export function taskInPrompt(prompt: string): string {
  const marker = "\nTask Description:\n";
  const start = prompt.indexOf(marker);
  return start === -1
    ? prompt
    : prompt
        .slice(start + marker.length)
        .split("\nCurrent terminal state:")[0]!
        .trim();
}

const SKILL_LIST = /^available_skills:\n\[\n([^]*?)^\]/m;

/** The skills that the opening prompt lists, as Terminus with skills writes them. */
export function skillsOffered(turns: readonly Turn[]): { names: string[] } | null {
  const opening = turns.find((turn) => turn.kind === "user")?.text ?? "";
  const names = Array.from(
    SKILL_LIST.exec(opening)?.[1]!.matchAll(/^ {4}"name": "(.+)",?$/gm) ?? [],
    ([, name]) => name!,
  );
  return names.length > 0 ? { names } : null;
}
