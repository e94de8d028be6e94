import type { OptionList } from "@/lib/study/options";
import { DEFAULT_MARGIN, DEFAULT_SPLIT, OBJECTIVES } from "@/lib/study/policy";

/** TRL's two dataset formats. It applies the model's chat template to the first, as a chat endpoint does. */
const DATA_FORMS = ["conversational", "standard"] as const;
export type DataForm = (typeof DATA_FORMS)[number];

const name = { kind: "text", value: "name", help: "the policy's name" } as const;
const seed = { kind: "number", value: "n", whole: true } as const;
const split = { kind: "number", value: "share", min: 0, max: 1 } as const;
const count = { kind: "number", value: "n", whole: true, min: 1 } as const;
const margin = {
  kind: "number",
  value: "utility",
  min: 0,
  default: DEFAULT_MARGIN,
  help: "for dpo: the lead in utility that makes a preference pair",
} as const;

export const IMPORT_PREDICTIONS_OPTIONS = {
  name: { ...name, help: "the policy's name, in place of the records' own" },
} as const satisfies OptionList;

export const TRAIN_OPTIONS = {
  name,
  objective: {
    kind: "choice",
    value: "objective",
    choices: OBJECTIVES,
    default: "dpo",
    help: "dpo continues from sft",
  },
  train_benchmark: {
    kind: "list",
    value: "name",
    help: "train on this benchmark and predict the others, in place of five folds by task",
  },
  margin,
  seed: { ...seed, default: 0, help: "decides the folds and the order of training" },
} as const satisfies OptionList;

export const DATA_OPTIONS = {
  form: { kind: "choice", value: "form", choices: DATA_FORMS, default: "conversational", help: "TRL's dataset format" },
  margin,
  split: {
    ...split,
    default: DEFAULT_SPLIT,
    help: "hold out about this share of tasks, in NAME.test.jsonl; 0 for none",
  },
  seed: { ...seed, default: 0, help: "decides which tasks are held out" },
} as const satisfies OptionList;

export const PREDICT_OPTIONS = {
  name,
  base_url: { kind: "text", value: "url", help: "the endpoint, such as http://localhost:8000/v1" },
  model: { kind: "text", value: "model", help: "the model's name at the endpoint" },
  split: { ...split, help: `ask the tasks that export held out with this share (default: ${DEFAULT_SPLIT})` },
  seed: { ...seed, help: "the seed of that split (default: 0)" },
  trained_elsewhere: {
    kind: "switch",
    default: false,
    help: "the model was trained on none of these tasks: ask them all",
  },
  concurrency: { ...count, max: 256, default: 4, help: "requests at once" },
  retries: { ...count, min: 0, max: 10, default: 3, help: "further attempts at a request that fails" },
  timeout: { kind: "number", value: "seconds", min: 0.001, max: 3600, default: 120, help: "for each attempt" },
  max_tokens: { ...count, default: 1024, help: "the longest answer, reasoning included" },
  restart: { kind: "switch", default: false, help: "forget earlier answers, as after retraining the model" },
} as const satisfies OptionList;
