import { suspectLogFindings } from "@/lib/analysis/findings/suspect-logs";
import type { Experiment } from "@/lib/db/experiments";
import { findingText } from "@/lib/study/finding";
import type { RawOptions } from "@/lib/study/options";
import { analysisOptions, selectionOptions } from "@/lib/study/parse-options";
import { isUserError, UserError } from "@/lib/system/errors";
import { macrosLatex } from "@/lib/tables/paper/macros";
import { loadSelection } from "../experiment/study";
import { quotableNumbers } from "./numbers";
import type { Output } from "./output";
import { optionsTaken, PAPER_TABLE_FORMATS, type OutputFormat } from "./output-kinds";
import { eachVariant, FULL_SET, fullSet } from "./output-set";
import { outputKind, outputSpec, passedOn, refuseIdleFlags } from "./output-spec";
import { entryExtras, mergeSettings, type PaperPlan } from "./paper-plan";

function defaultFormats(output: Output): OutputFormat[] {
  return "table" in output ? [...PAPER_TABLE_FORMATS] : ["pdf", "latex"];
}

export interface Paper {
  outputs: { output: Output; formats: OutputFormat[] }[];
  macros: string;
  skipped: string[];
  /** About the logs. */
  warnings: string[];
}

const MACROS_STEM = "macros";
export const MACROS_FILE = `${MACROS_STEM}.tex`;

async function listedOutputs(experiment: Experiment, plan: PaperPlan, given: RawOptions): Promise<Paper["outputs"]> {
  const outputs: Paper["outputs"] = [];
  // Some file systems do not tell case apart.
  const taken = new Set([MACROS_STEM]);
  for (const [at, entry] of plan.outputs.entries()) {
    const { file, format, caption } = entryExtras.parse(entry);
    const kind = outputKind(entry);
    // An entry about policies keeps to interfaces and their reward, whatever the others compare.
    const settings = mergeSettings(passedOn(kind, plan.shared), entry, passedOn(kind, given));
    try {
      for (const output of await eachVariant(experiment, outputSpec(settings), { stem: file, listed: true })) {
        if (taken.has(output.stem.toLowerCase())) {
          throw new UserError(`Another file is named ${output.stem}. Name this one with "file".`);
        }
        taken.add(output.stem.toLowerCase());
        outputs.push({
          output: { ...output, caption: caption ?? output.caption },
          formats: format.length ? format : defaultFormats(output),
        });
      }
    } catch (error) {
      throw isUserError(error) ? new UserError(`Output ${at + 1} of paper.outputs: ${error.message}`) : error;
    }
  }
  return outputs;
}

/** All that `skillalign paper` writes. `given` is the command line, which beats the file. */
export async function paperView(experiment: Experiment, plan: PaperPlan, given: RawOptions): Promise<Paper> {
  const shared = mergeSettings(plan.shared, given);
  const kinds = plan.outputs.length > 0 ? plan.outputs.map(outputKind) : FULL_SET;
  // The macros take `across` whatever the outputs are.
  refuseIdleFlags("the listed outputs", given, [...new Set([...optionsTaken(...kinds), "across"])]);
  const selection = await loadSelection(experiment, selectionOptions(shared), shared);
  const numbers = await quotableNumbers(experiment, selection, analysisOptions(shared).across);
  const macros = macrosLatex(numbers, selection.study.simulated);
  const warnings = suspectLogFindings(selection).map(findingText);
  if (plan.outputs.length > 0) {
    return { outputs: await listedOutputs(experiment, plan, given), macros, skipped: [], warnings };
  }
  const { outputs, skipped } = await fullSet(experiment, selection, shared);
  return { outputs: outputs.map((output) => ({ output, formats: defaultFormats(output) })), macros, skipped, warnings };
}
