import type { Step } from "@/lib/study/episode";
import { writeFiles } from "@/lib/testing/files";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { PYTHON, type Workspace } from "./workspace";

export interface Played {
  backend: string;
  reward: number | null;
  error?: string;
  trajectory: Step[];
}

export interface Replayed {
  episodes: Record<string, Played>;
  /** What the model was first sent. */
  opening: { system: string; user: string };
}

let plans = 0;

/** Plays the one task of `tasks.jsonl` through `skillalign run`, once for each script of actions. */
export async function replay(
  { folder, skillalign, records }: Workspace,
  environment: string[],
  scripts: Record<string, string[]>,
  maxSteps = 30,
): Promise<Replayed> {
  const llm = await startMockLlm({
    chat(messages, { body }) {
      const taken = messages.filter(({ role }) => role === "assistant").length;
      return `Action: ${scripts[body.model]![taken] ?? "inventory"}`;
    },
    // Enough that no prompt seems to have been cut.
    promptTokens: 100_000,
  });
  const output = `episodes-${++plans}.jsonl`;
  writeFiles(folder, {
    "skills/care/SKILL.md": "---\nname: care\ndescription: Use for any task.\n---\nLook before you act.\n",
    "plan.yaml": {
      benchmark: "world",
      skills: "skills",
      tasks: "tasks.jsonl",
      output,
      interfaces: ["none"],
      agent: { base_url: llm.baseUrl, max_steps: maxSteps },
      environment: [PYTHON, ...environment],
      backends: Object.keys(scripts),
    },
  });
  await skillalign("run plan.yaml").finally(llm.close);
  const [system, user] = llm.requests[0]!.body.messages!.map(({ content }) => content);
  return {
    episodes: Object.fromEntries(records<Played>(output).map((episode) => [episode.backend, episode])),
    opening: { system: system!, user: user! },
  };
}

export const rejectedIn = ({ trajectory }: Played): string[] =>
  trajectory.filter(({ failed }) => failed).map(({ action }) => action);
