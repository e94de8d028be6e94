// What people call each field, the likeliest name first. A name only ever makes a proposal.
import { NONE, normaliseInterface } from "@/lib/study/interfaces";
import { snakeCase } from "../labels/field-names";

const names = (...patterns: string[]): RegExp[] => patterns.map((each) => new RegExp(`^(?:${each})$`));

const ITEM = "instance|sample|problem|question|doc|eval|example|item|case|test|test_case|game|scenario|query|puzzle";

export const TASK_ID = names(
  "task_id",
  `(?:${ITEM})_?id|qid`,
  `(?:task|${ITEM})_(?:name|key|idx|index|number|no|file)`,
  `task|${ITEM}`,
  "id|uid|idx|index",
);
/** These may as well name a run or a line of a summary. */
export const WEAK_TASK_ID = names("name|key|title|env|env_id|episode|episode_id|prompt");

/** These beat the share of checks passed. */
export const PLAIN_REWARD = names(
  "reward|(?:final|total|episode)_reward",
  "(?:primary|final|overall|total)_score|score(?:_\\d+)?",
  "(?:is_)?(?:resolved|success|successful|solved|correct|won)",
);
export const REWARD = [
  ...PLAIN_REWARD,
  ...names(
    "(?:is_)?(?:passed|pass|ok)|pass_rate|pass_(?:at_)?1",
    "exact_match|exact|em|acc|accuracy",
    "grade|rating|verdict|outcome|result|status|return|r",
    "(?:\\w+_)?(?:reward|score|success|correct|passed|resolved|f1|acc|accuracy)(?:_\\w+)?",
    "value",
  ),
];

/** With one value throughout, these only say that each run came to its end. */
export const RUN_STATUS = names("status|result|outcome|(?:is_)?ok");

export const INTERFACE = names(
  "condition|cond|treatment|arm|variant|method|strategy|approach|skills?_(?:mode|condition|setting)",
);
/** Only where they differ between records. */
export const WEAK_INTERFACE = names("job|mode|setting|setup|config|configuration|system|group|experiment|agent");

export const BACKEND = names("model|model_name|model_id|model_name_or_path|llm|agent_model");
export const BENCHMARK = names("dataset|dataset_name|suite|bench|benchmark_name");
/** Only where the same ids come under each of its values. */
export const WEAK_BENCHMARK = names("domain|subset|subject|topic|category|task_type|area|family|env|environment|level");
export const REPEAT = names("(?:repeat|rep|trial|attempt|rollout|replicate|run)(?:_(?:id|idx|index|num|number|no))?");
export const ERROR = names("(?:error|exception|err)(?:_(?:message|msg|type|text|when_\\w+))?");

export const TEXTS = {
  task: names("prompt|question|instruction|goal|query|problem_statement|problem|task_(?:text|description)|intent"),
  output: names("response|completion|prediction|final_answer|model_(?:output|answer|response)|generation|output"),
  category: names("category|task_type"),
};

const TIME = "(?:total_|wall_)?(?:duration|latency|elapsed|time|runtime|elapsed_time)";

/** Each name comes with the scale that gives the field's unit. A time that names no unit is left alone. */
export const COSTS = [
  ["input_tokens", names("(?:total_|n_|num_)?(?:input|prompt)_tokens|tokens_(?:in|sent)"), ""],
  ["output_tokens", names("(?:total_|n_|num_)?(?:output|completion)_tokens|tokens_(?:out|received)"), ""],
  ["cost_usd", names("(?:total_)?cost_usd|usd", "instance_cost|(?:total_)?cost"), ""],
  ["duration_s", names(`${TIME}_(?:s|secs?|seconds)|seconds`), ""],
  ["duration_s", names(`${TIME}_(?:ms|millis|milliseconds)|ms`), "/1000"],
  ["duration_s", names(`${TIME}_(?:mins?|minutes)|minutes`), "*60"],
  ["steps", names("(?:n_|num_|total_)?(?:steps|turns)|(?:step|turn)_count"), ""],
] as const;

export const STEP_PARTS = {
  thought: names("reasoning|thinking|think|rationale"),
  action: names("command|cmd|act|tool_input|move"),
  observation: names("obs|feedback|tool_output|tool_result|env_response"),
};

/** Whether a label, such as `without_skill` or `score_baseline`, names a run without skills. */
export const namesBaseline = (label: string): boolean =>
  normaliseInterface(label) === NONE ||
  /(?:^|_)(?:none|baseline|control|vanilla|without|no_?skills?)(?:_|$)/.test(snakeCase(label));

const VERDICT = new RegExp(
  "^(?:pass(?:ed|es|ing)?|fail(?:ed|s|ing|ures?)?|success(?:es|ful)?|succeeded|(?:in)?correct|wrong|(?:un)?(?:re)?solved|" +
    "err(?:ors?|ored)|exceptions|crash(?:ed|es)|skipped|timeouts?|timed_out|won|wins|lost|losses)" +
    "(?:_(?:tasks|cases|items|runs|episodes|samples|examples|instances|results|tests))?$",
);

/** Whether a key or a name, such as `passed` or `failed_cases`, sorts episodes by how they went. */
export const namesVerdict = (label: string): boolean => VERDICT.test(snakeCase(label));

export const namesModel = (label: string): boolean =>
  /(?:^|_)(?:gpt|claude|sonnet|opus|haiku|llama|qwen|gemini|gemma|deepseek|glm|mi[sx]tral|kimi|grok|phi|o[134])(?![a-z])/.test(
    snakeCase(label),
  );
