import assert from "node:assert/strict";
import path from "node:path";
import { jsonLines } from "@/lib/system/json-lines";
import { writeFiles } from "@/lib/testing/files";
import { type Workspace } from "./workspace";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const SEED = process.env.SKILLALIGN_SEED ?? "0";

/** The planted rule: a task's verb decides the one interface that solves it, so any fixed one scores about a third. */
const SOLVED_BY = { Fetch: "none", Wash: "hint", Repair: "full" };
const THINGS = "mug plate kettle lamp clock bowl chair radio vase spoon pan fan jug tray stool pot".split(" ");

/** Two tasks share each text, and with it their prompt. */
function plantedEpisodes(): object[] {
  return Object.entries(SOLVED_BY).flatMap(([verb, solver]) =>
    THINGS.flatMap((thing) =>
      [1, 2].flatMap((twin) =>
        Object.values(SOLVED_BY).map((name) => ({
          benchmark: "planted",
          task_id: `${verb}-${thing}-${twin}`,
          task: `${verb} the ${thing}.`,
          interface: name,
          reward: Number(name === solver),
        })),
      ),
    ),
  );
}

interface PolicyRow {
  selector: string;
  tasks: number;
  reward: number;
  delta_low: number;
  p_holm: number;
}

/** While the adapter equals its reference, DPO's loss is ln 2. So this shows that it began from SFT's, and learned. */
function checkDpoLoss({ read }: Workspace): void {
  const losses = (JSON.parse(read("policy/dpo/log.json")) as { loss?: number }[]).flatMap(({ loss }) => loss ?? []);
  assert.ok(Math.abs(losses[0]! - Math.LN2) < 0.001 && losses.at(-1)! < 0.68, `DPO's losses were ${losses.join(" ")}`);
}

export async function checkLora(workspace: Workspace): Promise<string> {
  const { folder, skillalign, python, records } = workspace;
  // The converter is the one program here that tells a refused download from a fault.
  await python("recipes/to_gguf.py", MODEL, "model.gguf");
  writeFiles(folder, { "runs.jsonl": jsonLines(plantedEpisodes()) });
  await skillalign("import runs.jsonl");
  for (const kind of ["sft", "dpo"]) {
    await skillalign(`export ${kind} -o ${kind}.jsonl --split 0.4 --seed ${SEED}`);
  }
  workspace.env.PYTHONPATH = path.join(folder, "recipes");
  await python("-B", path.resolve("recipes/tests/lora_test.py"), MODEL);

  // So few updates need a higher rate than the default.
  const quickly = "--sft-rate 1e-3 --sft-epochs 2 --dpo-rate 5e-5 --dpo-epochs 0.2 --batch-size 4".split(" ");
  await python("recipes/lora_train.py", "sft.jsonl", "dpo.jsonl", "--model", MODEL, "--seed", SEED, ...quickly);
  checkDpoLoss(workspace);
  await assert.rejects(python("recipes/lora_predict.py", "policy", "sft.jsonl"), /was trained on the task/);
  await python("recipes/lora_predict.py", "policy", "sft.test.jsonl");
  await skillalign("policy import predictions.jsonl");

  const verbs = records<{ task_id: string }>("sft.test.jsonl").map(({ task_id }) => task_id.split("-")[0]);
  const heldOut = verbs.length;
  // The table picks its best fixed interface on all tasks. This one is picked on the held-out ones.
  const fixed = Math.max(...verbs.map((verb) => verbs.filter((other) => other === verb).length)) / heldOut;
  const rows = JSON.parse((await skillalign("table policy --format json")).stdout) as PolicyRow[];
  const scores = ["lora-sft", "lora-dpo"].map((name) => {
    const row = rows.find(({ selector }) => selector === name)!;
    assert.equal(row.tasks, heldOut);
    assert.ok(row.reward >= Math.max(0.8, fixed + 0.2) && row.delta_low > 0 && row.p_holm < 0.05, JSON.stringify(row));
    return `${name} scores ${row.reward.toFixed(2)}`;
  });
  return `on ${heldOut} held-out tasks ${scores.join(" and ")}, against ${fixed.toFixed(2)} for best fixed.`;
}
