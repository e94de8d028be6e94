import { nounOf } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { NONE } from "@/lib/study/interfaces";
import { counted, quoted } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { meanOf } from "../means";
import { defaultCost } from "../metric-choice";
import type { Selection } from "../selection";
import { transferRows } from "../transfer";

function gap(kind: Finding["kind"], headline: string, detail: string): Finding {
  return { kind, tone: "neutral", headline, detail, evidence: [] };
}

function nothingScored({ conditions, options, metric }: Selection): Finding[] {
  if (conditions.length === 0 || conditions.some((cells) => meanOf(cells).n > 0)) return [];
  const [headline, detail] = options.shared_tasks
    ? ["No task was scored under every condition.", "Turn off “Shared tasks only” to see each on its own tasks."]
    : metric.kind === "reward"
      ? [
          "No episode has a score.",
          "Each ended without a reward. If the logs keep it in another field, import them with --map reward=FIELD.",
        ]
      : [`No selected episode reports its ${metricPhrase(metric)}.`, "Choose another metric, or widen the filters."];
  return [
    {
      ...gap("nothing-scored", headline, detail),
      tone: "warn",
      evidence: [{ label: "Data", page: "data", query: {} }],
    },
  ];
}

/** What the data lacks, and how to supply it. */
export function gapFindings(selection: Selection): Finding[] {
  const { blocks, conditions, baseline, compare, metric } = selection;
  const noun = nounOf(compare.name);
  const findings = nothingScored(selection);
  const lacking = blocks.filter((block) => !block.baseline && block.rivals.length === 0);
  if (lacking.length > 0) {
    const where = lacking.length < blocks.length ? ` for ${counted(lacking.length, "block")}` : "";
    const remedy = `Choose another ${noun} as the baseline, or import a run ${baseline === NONE ? "without skills with --set interface=none" : "of it"}.`;
    findings.push(gap("no-baseline", `There is no ${quoted(baseline)} run to compare with${where}.`, remedy));
  }
  if (conditions.length > 0 && blocks.length === 0) {
    const remedy = `Run the same tasks under another ${noun}, with all else the same, and import that too.`;
    findings.push(gap("only-baseline", "There is only the baseline, so nothing can be compared.", remedy));
  }
  const paired = transferRows(selection).filter((row) => row.delta.n > 0);
  const single = paired.filter((row) => row.hurtByChance === null);
  if (single.length > 0 && metric.kind === "reward") {
    const where = single.length < paired.length ? ` in ${single.length} of ${paired.length} comparisons` : "";
    const remedy = `Reruns of one condition disagree on some tasks too. Run ${quoted(baseline)} twice to measure on how many.`;
    findings.push(gap("no-repeats", `Without repeats, harm to a single task may be chance${where}.`, remedy));
  }
  if (conditions.length > 0 && metric.kind !== "cost" && defaultCost(selection) === null) {
    const remedy =
      "Add context_tokens, input_tokens, cost_usd, steps or duration_s to the episodes, or name a field with --map.";
    findings.push(gap("no-cost", "The logs report no cost.", remedy));
  }
  return findings;
}
