import type { AskedSet } from "./asks";

type Values = AskedSet["asks"][number]["rows"][number]["values"];

function rowsOf(command: string, key: string, rows: Record<string, Values>): AskedSet["asks"][number] {
  return { command, rows: Object.entries(rows).map(([name, values]) => ({ match: { [key]: name }, values })) };
}

const results = (rows: Record<string, Values>): AskedSet["asks"] => [rowsOf("table results", "interface", rows)];

const ASKS: Record<string, AskedSet["asks"]> = {
  "rate-limited": [
    ...results({ skill: { episodes: 10, unscored: 7 } }),
    rowsOf("table transfer", "interface", { skill: { tasks: 3, delta: 0 } }),
  ],
  "harbor-reward-valid": results({ full: { reward: 1, tasks: 2, unscored: 2 } }),
  "harbor-two-skill-sets": results({ none: { reward: 0 }, "with-skills": { reward: 1 } }),
  "token-totals": [
    rowsOf("export episodes", "task_id", {
      "a-cache-larger": { input_tokens: 1000, output_tokens: 80 },
      "b-cache-smaller": { input_tokens: 1000, output_tokens: 80 },
      "c-zero-result": { input_tokens: 1000, output_tokens: 80 },
    }),
  ],
  "benchflow-cache": results({ "with-skill": { input_tokens: 100_000 } }),
  "benchflow-overflow": results({ "with-skill": { reward: 0.5 } }),
  "inspect-rescored --map interface=eval.task_args.skills": [
    { command: "table results", rows: [{ match: {}, values: { episodes: 4, reward: 1 } }] },
  ],
  "inspect-invalidated": results({ default: { reward: 1, tasks: 2, unscored: 2 } }),
  "inspect-two-models": [
    rowsOf("table transfer --compare backend", "backend", { "mock/beta": { helped: 1, hurt: 1 } }),
  ],
  "gos-skills-off": results({ none: { episodes: 1 } }),
  "skill-loads": [{ command: "table loads", rows: [{ match: { skill: null }, values: { episodes: 4, loaded: 2 } }] }],
  "baseline-reads-skill": [
    rowsOf("table findings", "kind", { "baseline-read-skill": { benchmark: "toybench" } }),
    {
      command: "table loads",
      rows: [{ match: { interface: "none", skill: null }, values: { episodes: 4, loaded: 2 } }],
    },
  ],
  "skill-never-loaded": [
    rowsOf("table findings", "kind", { "skill-never-loaded": { benchmark: "toybench" } }),
    rowsOf("table loads", "interface", { "with-skills": { episodes: 4, loaded: 0 } }),
  ],
  "benchmark-json": results({ none: { episodes: 3, reward: 0.25 }, with_skill: { episodes: 3, reward: 0.75 } }),
  tau2: results({ tau2: { episodes: 8, unscored: 7 } }),
  "resolved-ids": results({ none: { reward: 1 / 3 }, skill: { reward: 2 / 3 } }),
  spreadsheets: results({ none: { episodes: 1 }, hint: { episodes: 1 }, full: { episodes: 1 } }),
};

/** Small logs in the shapes of public bug reports, by what follows `import`, with the values that their list states. */
export const CASES: Record<string, AskedSet> = Object.fromEntries(
  Object.entries(ASKS).map(([words, asks]) => [words.split(" ")[0]!, { import: words, asks }]),
);
