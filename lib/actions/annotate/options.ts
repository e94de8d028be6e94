import { PREDICT_OPTIONS } from "@/lib/policy/options";
import type { OptionList, OptionValues } from "@/lib/study/options";

const { base_url, model, concurrency, retries, timeout, max_tokens } = PREDICT_OPTIONS;

export const ANNOTATE_OPTIONS = {
  base_url,
  model,
  codebook: {
    kind: "text",
    value: "file",
    help: "the causes to choose from (default: the stored ones, or the model proposes)",
  },
  save_codebook: {
    kind: "text",
    value: "file",
    help: "write the codebook to this new YAML file, and stop before labelling",
  },
  dry_run: { kind: "switch", default: false, help: "state the cost, print the first prompt, and ask nothing" },
  interface: { kind: "list", value: "name", help: "label only the tasks that this interface hurt" },
  limit: { kind: "number", value: "n", min: 1, whole: true, help: "label at most this many pairs, taken at random" },
  budget: {
    kind: "number",
    value: "tokens",
    min: 1500,
    whole: true,
    default: 8000,
    help: "the most that one pair's logs may take",
  },
  retry_unlabelled: { kind: "switch", default: false, help: "ask again where no answer could be verified" },
  restart: { kind: "switch", default: false, help: "forget this model's codebook and all its labels" },
  concurrency,
  retries,
  timeout,
  max_tokens: { ...max_tokens, default: 2048 },
} as const satisfies OptionList;

export type AnnotateOptions = OptionValues<typeof ANNOTATE_OPTIONS> & { model: string };
