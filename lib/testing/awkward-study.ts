import { seededRandom } from "@/lib/stats/random";

/** Names that mean something to LaTeX, Markdown, HTML, a spreadsheet or a shell, or that are simply long. */
export const AWKWARD_INTERFACES = [
  "none",
  "50%_of #1 & $x^2$",
  "\\textbf{b}~{c}",
  "=1+1",
  "[top] <b>k</b> | *all*",
  "naïve “α–β” -- it's",
  "a_very_long_interface_name_without_any_spaces_in_it_at_all_v2",
];

const BACKENDS = ["org/model_7B#2", "a-backend-with-a-remarkably-long-name-instruct-2507-fp8"];
const CATEGORIES = ["R&D_50%", "[x] #1", "pick_heat_then_place_in_receptacle", null];

/** Episodes in the episode format with awkward text everywhere, at two library sizes. */
export function awkwardEpisodes(): Record<string, unknown>[] {
  const random = seededRandom("awkward");
  const conditions = BACKENDS.flatMap((backend) =>
    AWKWARD_INTERFACES.flatMap((name, rank) =>
      (rank === 0 ? [null] : backend === BACKENDS[0] ? [10, 1000] : [10]).map((size) => ({
        backend,
        name,
        rank,
        size,
      })),
    ),
  );
  return conditions.flatMap(({ backend, name, rank, size }) =>
    Array.from({ length: 24 }, (_, task) => ({
      benchmark: "R&D_{tasks}",
      backend,
      interface: name,
      source: rank ? "top_k 100%" : null,
      library_size: size,
      task_id: `task_${task}#&`,
      category: CATEGORIES[task % CATEGORIES.length],
      task: "Pay 5% of $10 to <b>R&D</b> \\now{}.",
      reward: random() < 0.2 + 0.12 * rank,
      context_tokens: rank ** 3 * (size ?? 0),
      trajectory: [
        { action: "ls ~/a_b", observation: `${"0123456789abcdef".repeat(12)} 你好 \x1b[31m\\end{tabular} %` },
        {
          thought: "* [x] ^_^",
          action: `[${name}] && cat /a/very/long/path/that/has/no/spaces/in/it/at/all.txt`,
          observation: "`ok`",
        },
      ],
    })),
  );
}

export const AWKWARD_FACTOR = "prompt_%&#";
export const AWKWARD_METRIC = "judge_$^{x}";

/** The same at one library size, under two values of a user's factor and with a metric of their own. */
export function awkwardFactorEpisodes(): Record<string, unknown>[] {
  const random = seededRandom("awkward factor");
  const episodes = awkwardEpisodes().filter((each) => each.library_size !== 1000);
  return ["v1_{a}", "v2 ~50%"].flatMap((value, at) =>
    episodes.map((each) => ({
      ...each,
      factors: { [AWKWARD_FACTOR]: value },
      metrics: { [AWKWARD_METRIC]: Math.round(50 * random()) / 10 + at },
    })),
  );
}
