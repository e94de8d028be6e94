import type { ChatMessage } from "@/lib/llm/client";
import type { Factors } from "@/lib/study/condition";
import type { Objective } from "@/lib/study/policy";
import type { DataForm } from "../options";
import { preferencePairs } from "../replay/oracle";
import type { Example } from "./example";
import { promptOf } from "./prompt";

type Text = string | ChatMessage[];

/** What a record is about, named as a predictions file names it. A prompt cannot say: two tasks may share one. */
type Subject = {
  task_id: string;
  /** The whole block, so that a prediction which repeats it applies to no other. */
  factors: Factors;
  interfaces: readonly string[];
};

export type TrainingRecord = { prompt: Text } & ({ completion: Text } | { chosen: Text; rejected: Text }) & Subject;

/** For `sft`, one record per example, answered with its oracle label; for `dpo`, one per preference pair. */
export function* trainingRecords(
  kind: Objective,
  examples: readonly Example[],
  { form, margin }: { form: DataForm; margin: number },
): Generator<TrainingRecord> {
  for (const { block, taskId, situation, label, utilities } of examples) {
    const subject: Subject = { task_id: taskId, factors: block, interfaces: situation.interfaces };
    const content = promptOf(situation);
    // Plain strings are joined as they are, so the answer needs a line of its own.
    const prompt: Text = form === "standard" ? `${content}\n` : [{ role: "user", content }];
    const answer = (choice: number): Text => {
      const name = situation.interfaces[choice]!;
      return form === "standard" ? name : [{ role: "assistant", content: name }];
    };
    if (kind === "sft") {
      yield { prompt, completion: answer(label), ...subject };
      continue;
    }
    for (const [chosen, rejected] of preferencePairs(utilities, margin)) {
      yield { prompt, chosen: answer(chosen), rejected: answer(rejected), ...subject };
    }
  }
}
