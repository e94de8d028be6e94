// Runs every command and option that the manual shows through the built binary.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import type { Command } from "commander";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { jsonLines } from "@/lib/system/json-lines";
import { writeFiles, type Files } from "@/lib/testing/files";
import { startMockLlm, type MockLlm } from "@/lib/testing/mock-llm";
import { BUILT_CLI, startServer } from "@/lib/testing/server";
import { createProgram } from "./program";

const TASKS = 30;

function studyFiles(): Files {
  const episodes = ["small", "large"].flatMap((backend) =>
    [
      { interface: "none" },
      ...["hint", "full"].flatMap((name) =>
        [10, 100].map((size) => ({ interface: name, source: "top", library_size: size })),
      ),
    ].flatMap((condition, rank) =>
      Array.from({ length: 2 * TASKS }, (_, at) => {
        const [task, repeat] = [at >> 1, at % 2];
        const solved = task < [15, 24, 22, 9, 6][rank]! + (backend === "large" ? 4 : 0) - repeat;
        return {
          ...{ benchmark: "kitchen", backend, ...condition, task_id: `t${task}`, repeat, reward: Number(solved) },
          ...{ task: `Heat dish ${task}.`, category: task % 2 ? "heat" : "cool", level: task < 10 ? "easy" : "hard" },
          ...{
            context_tokens: 50 * rank ** 2,
            input_tokens: 900 + task + 40 * rank,
            duration_s: 2 + rank,
            retries: (task + rank) % 3,
          },
          checks: [{ name: "is warm", passed: solved }],
          skills: rank ? [`skill-${task % 3}`] : null,
          trajectory: [
            { thought: "First look.", action: "look", observation: "An oven." },
            { action: solved ? "open oven" : "scrub sink" },
          ],
        };
      }),
    ),
  );
  const scores = [1, 0, 1].map((score, task) => ({ id: task, meta: { score }, voice: task ? "calm" : "loud" }));
  return {
    "study.jsonl": jsonLines(episodes),
    "garden.jsonl": jsonLines(episodes.map((each) => ({ ...each, benchmark: "garden", task_id: `g-${each.task_id}` }))),
    "raw/glm/hint.jsonl": jsonLines(scores),
    "nested/all.json": { results: { hint: [0, 1].map((step) => ({ task_id: "a", step, reward: step })) } },
    "levels.csv": "task_id,level\na,easy\n",
    "tagged.csv": "task_id,benchmark,backend,library_size,interface,repeat,tags\nt12,kitchen,small,10,full,0,slip\n",
    "choices.jsonl": jsonLines([{ policy: "mine", task_id: "t1", interface: "hint" }]),
    "settings.yaml": "paper:\n  outputs:\n    - { table: results }\n",
  };
}

const ONE_BLOCK = "--backend small --library-size 10";
const LLM = "--base-url BASE_URL --model tiny";

/** In order. Each line exits with 0, and says something that matches. */
const LINES: [line: string, says: RegExp][] = [
  ["--version", /^\d+\.\d+\.\d+/],
  ["import --help", /--dry-run/],
  ["import study.jsonl --dry-run", /Would import 600 episodes/],
  ["import study.jsonl --prune --forget", /600 episodes/],
  [
    "import nested --db shapes.db --records results.{interface} --rows steps --reward-of sum --join levels.csv",
    /Imported 1 episode /,
  ],
  [
    "import raw --db other.db --experiment raw --pattern {backend}/{interface}.jsonl --map task_id=id --map reward=meta.score --set benchmark=quiz --factor voice",
    /quiz +glm +calm +hint/,
  ],
  [
    "import raw --db other.db --experiment raw --pattern {backend}/{interface}.jsonl --map task_id=id --map reward=meta.score --pool voice",
    /glm +hint +3/,
  ],

  ["table results --columns retries,steps --where level=easy --benchmark kitchen --source top", /Retries +Steps/],
  ["table results --cost input_tokens --unscored zero --shared-tasks --format csv", /^benchmark,backend/],
  ["table results --format latex --preset acl-wide --name hint=Hint --intervals --no-marks", /Hint & /],
  [
    "gate --where interface=hint --margin 0.05 --max input_tokens=+20% --min reward=0.7 --must-pass t1 --format markdown",
    /^## Passed/,
  ],
  ["table transfer --interface full --format json", /"interface": "full"/],
  ["table transfer --format markdown --width 5 --no-intervals --marks", /\| +Hurt/],
  ["table transfer --compare backend --baseline small", /large +small +30/],
  ["table transfer --metric input_tokens --across backend", /Relative/],
  ['table hurt --block ["kitchen","small","top",10]', /small +top +10 +t9/],
  ["table tasks --format csv", /attributes\.level/],
  ["table checks --where level=easy", /t1 +is warm +hint +2 +2/],
  ["table findings", /“hint” scores highest/],
  ["table pairs", /full +hint/],
  ["table categories --by level --format latex --digits 2 --scale fraction", /hint & \S*1\.00/],
  ["table categories --by level", /easy +hint/],
  ["table skills", /skill-2/],
  ["table cost --cost duration_s", /Time \(s\)/],
  ["table scaling --x library_size", /From library size/],
  ["table power --effect 0.03", / 3\.0 /],
  ["table pass --k 2", /pass\^2/],
  ["table policy --format markdown --cost duration_s --alpha 0.1 --beta 0", /Time \(s\)/],
  ["table labels", /oracle +hint/],

  [`diff t12 ${ONE_BLOCK} --left none --right full --left-repeat 0 --right-repeat 1 --whole --color`, /scrub sink/],
  [
    `diff t12 ${ONE_BLOCK} --left hint --right hint --right-backend large --left-backend small --actions-only --no-color`,
    /hint · large/,
  ],
  [
    `diff t12 ${ONE_BLOCK} --left full --right full --left-source top --right-source top --left-library-size 10 --right-library-size 100`,
    /100 skills/,
  ],
  [`diff t12 ${ONE_BLOCK} --left-where backend=small --right-where backend=large --format json`, /"first_divergence"/],
  ["search scrub sink --interface full --limit 3 --format csv", /Showing 3 of/],

  [
    "figure cost --cost input_tokens --preset icml-wide --height 3 --y-min 0 --y-max 100 -o cost.pdf",
    /input tokens per episode/,
  ],
  [
    "figure scaling --x library_size --no-cost-curves --no-intervals --x-min 5 --x-max 200 --output scaling.svg",
    /Wrote scaling.svg/,
  ],
  ["figure scaling --cost-curves -o curves.svg", /Wrote curves.svg/],
  [
    "figure transfer --library-size 10 --across backend --interface full --name full=Full --width 5 --intervals -o transfer.png",
    /paired change/,
  ],
  ["figure results --library-size 10 --group backend --bars -o results.svg", /Mean reward by interface and backend/],
  [`figure categories ${ONE_BLOCK} --changes -o categories.svg`, /Paired change in reward from none/],
  [`figure tasks ${ONE_BLOCK} -o tasks.svg`, /Each task's change/],
  [`figure transfer ${ONE_BLOCK} --whole-tasks -o whole.tex`, /bars count/],
  [`figure labels ${ONE_BLOCK} -o labels.tex`, /oracle/],
  [
    `figure trajectory ${ONE_BLOCK} --task t12 --left none --right full --left-repeat 0 --right-repeat 0 --from 1 --to 2 --thoughts -o case.pdf`,
    /Task t12 under none and full/,
  ],
  [`paper --all ${ONE_BLOCK} -o whole`, /labels-figure\.pdf/],
  ["paper --config settings.yaml --preset iclr --name hint=Hint -o paper", /results-table\.tex/],
  [`report ${ONE_BLOCK} --config settings.yaml --tasks 1 --name hint=Hint -o report.html`, /Wrote report.html/],

  ["policy import choices.jsonl --name theirs", /Stored 1 prediction as "theirs"/],
  ["policy train --name learned --objective sft --margin 0.2 --seed 1", /Stored 120 predictions/],
  [
    `policy predict --name served ${LLM} ${ONE_BLOCK} --split 0.5 --seed 2 --concurrency 2 --retries 1 --timeout 30 --max-tokens 8`,
    /as "served"/,
  ],
  [`policy predict --name served ${LLM} ${ONE_BLOCK} --restart --trained-elsewhere`, /after 30 new answers/],
  ["policy list", /learned/],
  ["policy delete theirs", /Deleted the policy/],
  ["export sft --split 0 --form standard -o sft.jsonl", /Wrote 120 examples/],
  ["export dpo --margin 0.5 --split 0.3 --seed 1 -o dpo.jsonl", /dpo\.test\.jsonl/],
  ["export notes --tag loop --format csv --keep-secrets -o notes.csv", /Exported 0 notes/],
  ["import tagged.csv --notes", /Added 1 note/],
  [`annotate --model tiny ${ONE_BLOCK} --dry-run`, /Cost: \d+ requests/],
  [`annotate ${LLM} ${ONE_BLOCK} --save-codebook causes.yaml --budget 2000`, /Wrote causes.yaml/],
  [
    `annotate ${LLM} ${ONE_BLOCK} --codebook causes.yaml --limit 3 --retry-unlabelled --restart`,
    /3 pairs model-labelled by tiny/,
  ],
  [`table causes ${ONE_BLOCK} --labelled-by tiny`, /wrong room +full +3 +7 +43% +model-labelled/],
  [`figure causes ${ONE_BLOCK} --labelled-by people -o causes.pdf`, /tagged by people/],
  [
    "export episodes --backend small --where level=easy --no-trajectories --keep-secrets -o easy.jsonl",
    /Exported 100 episodes/,
  ],
  ["export episodes --library-size 10 --backend large --trajectories", /"action":"open oven"/],
  ["export experiment -o study.jsonl.gz", /Exported 600 episodes/],
  ["import study.jsonl.gz --db other.db --experiment two", /600 episodes.*2 policies/],
  ["import easy.jsonl --db other.db --experiment two", /counted once/],
  ["import garden.jsonl --db other.db --experiment two", /garden/],
  ["policy train --db other.db --experiment two --name moved --train-benchmark garden", /from garden/],

  ["demo example example", /Copied the example/],
  ["demo example smollm2-1.7b", /Copied the example/],
  ["run smollm2-1.7b/plan.yaml", /Every run is already done/],
  ["cards example/skills -o example/cards.jsonl", /5 cards/],
  [
    `cards example/skills -o written.jsonl ${LLM} --concurrency 2 --retries 1 --timeout 600 --max-tokens 900`,
    /5 cards/,
  ],
  ["render --cards example/cards.jsonl --interface hint --skills heat-food", /heat-food/],
  ["render --cards example/cards.jsonl --interface compressed --out-dir library", /5 skills/],
  ["run example/plan.yaml --dry-run", /40/],
  ["run example/plan.yaml --limit 2 --shard 1/2 --token-budget 1000000", /5 episodes/],
  ["run example/plan.yaml --concurrency 4 --retry-unscored", /35 episodes/],
  ["recipes python", /lora_train\.py/],
  ["demo --no-serve --seed 2 --db demo.db", /simulated study/],
];

/** These go on serving. `startServer` adds `--no-open` and `--port`. */
const SERVING: [line: string, status: number][] = [
  [
    "view raw --db other.db --experiment seen --watch --map task_id=id --map reward=meta.score --set source=top --pattern {backend}/* --factor voice --pool source",
    200,
  ],
  ["demo --db demo.db --seed 2 --read-only --host 127.0.0.1 --token open-sesame", 401],
];

let folder: string;
let llm: MockLlm;

beforeAll(async () => {
  folder = mkdtempSync(path.join(tmpdir(), "skillalign-manual-"));
  writeFiles(folder, studyFiles());
  const views = JSON.stringify({
    summary: "Heats food.",
    hint: "Heat it.",
    applies: "To cold food.",
    actions: "Use the oven.",
    steps: [{ action: "Open the oven." }],
  });
  const reading = {
    diagnosis: "It scrubs.",
    causes: [{ name: "wrong room" }],
    cause: "wrong room",
    step: 2,
    quote: "scrub sink",
  };
  llm = await startMockLlm({
    chat(messages) {
      const asked = JSON.stringify(messages);
      return /worse_run|diagnoses/.test(asked) ? JSON.stringify(reading) : asked.includes("Heat dish") ? "hint" : views;
    },
  });
  return async () => {
    await llm.close();
    rmSync(folder, { recursive: true });
  };
});

test.each(LINES)("skillalign %s", async (line, says) => {
  const words = line.replace("BASE_URL", llm.baseUrl).split(" ");
  const env = { ...process.env, SKILLALIGN_DB: undefined };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [BUILT_CLI, ...words], { cwd: folder, env });
  expect(stdout + stderr).toMatch(says);
});

test.each(SERVING)("skillalign %s", async (line, status) => {
  const server = await startServer(line.split(" "), { cwd: folder });
  onTestFinished(server.stop);
  expect((await fetch(new URL("/api/experiments", server.url))).status).toBe(status);
});

const manual = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
]
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");
const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
// `run` starts the scripted agent, and in run.db.test.ts the house.
const tried = [
  ...LINES.map(([line]) => line),
  ...SERVING.map(([line]) => `${line} --no-open --port`),
  "demo agent",
  "demo environment",
];

function commandsOf(parent: Command): Command[] {
  return parent.commands.flatMap((each) => [each, ...commandsOf(each)]);
}

test("every command is run, and every option that the manual names", () => {
  const program = createProgram();
  const names = commandsOf(program).map((each) =>
    [each.parent === program ? [] : each.parent!.name(), each.name()].flat().join(" "),
  );
  expect(names.filter((name) => !tried.some((line) => `${line} `.startsWith(`${name} `)))).toEqual([]);
  const ours = new Set([program, ...commandsOf(program)].flatMap(({ options }) => options.map(({ long }) => long)));
  const used = new Set(tried.flatMap(flagsIn));
  expect([...new Set(flagsIn(manual))].filter((flag) => ours.has(flag) && !used.has(flag))).toEqual([]);
});

test("every command line in the manual names a command, and only options that it has", () => {
  const program = createProgram();
  const lines = [...manual.replaceAll("\\\n", " ").matchAll(/(?:^|`)skillalign ([a-z][^`#>|\n]*)/gm)].map(
    ([, line]) => line!,
  );
  expect(lines.length).toBeGreaterThan(30);
  const unknown = lines.flatMap((line) => {
    const [first, second] = line.split(" ");
    const outer = program.commands.find((each) => each.name() === first);
    const command = outer?.commands.find((each) => each.name() === second) ?? outer;
    const has = (flag: string): boolean => [...program.options, ...command!.options].some(({ long }) => long === flag);
    return command
      ? flagsIn(line)
          .filter((flag) => !has(flag))
          .map((flag) => `${flag} in ${line}`)
      : line;
  });
  expect(unknown).toEqual([]);
});
