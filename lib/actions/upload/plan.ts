import { z } from "zod";
import { knownImports } from "@/lib/db/imports";
import type { KnownLog } from "@/lib/db/logs";
import { discover } from "@/lib/import/discover";
import { readRecords } from "@/lib/import/files/records";
import { FIELDS, pathsOf, type Field } from "@/lib/import/labels/field-names";
import { fieldOptionsSchema, type FieldOptions } from "@/lib/import/labels/field-options";
import { labellingSchema } from "@/lib/import/labels/labelling";
import { withoutExtension } from "@/lib/import/labels/pattern";
import { masked } from "@/lib/secrets/mask";
import { factorsKey, type Condition } from "@/lib/study/condition";
import { checkExperimentName, experimentNameFrom, freeName } from "@/lib/study/experiment-name";
import type { Factor } from "@/lib/study/factor";
import type { FieldSummary } from "@/lib/study/field";
import { withLabels } from "@/lib/study/labels";
import { foldName } from "@/lib/study/names";
import { parseOptions } from "@/lib/study/parse-options";
import type { Problem } from "@/lib/study/problem";
import type { SettledRun } from "@/lib/study/stored-study";
import { UPLOAD_PREFIX } from "@/lib/study/upload";
import { isUserError } from "@/lib/system/errors";
import { shownFields } from "@/lib/views/data/fields";
import { examplesOf } from "@/lib/text/causes";
import { optionWords } from "@/lib/views/data/options";
import { shownProblem } from "@/lib/views/data/problems";
import { loadStudy } from "@/lib/views/experiment/study";
import {
  findExperiment,
  NothingImported,
  type ImportPath,
  type ImportProgress,
  type ImportReport,
} from "../import/import-paths";
import { planImport } from "../import/plan-import";
import { previewPlan } from "../import/preview";
import type { ConditionSummary } from "../import/report";
import { arrangeUpload, topOf } from "./arrange";
import { runMatcher } from "./matching";
import { proposeUpload, type UploadProposal } from "./proposal";

const FILES_SAMPLED = 20;
const FIELDS_LISTED = 300;
const CONDITIONS_LISTED = 500;
const PROBLEMS_LISTED = 20;

const requestSchema = labellingSchema.extend({
  ...fieldOptionsSchema.shape,
  /** Left out, the preview suggests the name of a new one. */
  experiment: z.string().optional(),
  /** Beside an earlier upload of the same name, instead of in its place. */
  keepEarlier: z.boolean().default(false),
  /** Without the options that these logs were imported with before. */
  forget: z.boolean().default(false),
});
export type PreviewRequest = Partial<z.input<typeof requestSchema>>;

/** What the server keeps of a preview. */
export interface UploadPlan {
  experiment: string;
  paths: ImportPath[];
  fields: FieldOptions;
  forget: boolean;
  factors: Factor[];
  runs: SettledRun[];
}

export interface UploadPreview {
  experiment: string;
  /** The conditions that the experiment has from elsewhere, or null when it is new. */
  existing: Condition[] | null;
  /** Of the files and folders that were dropped. */
  names: string[];
  /** The names that an earlier upload into this experiment also had. */
  uploadedBefore: string[];
  /** How many of its logs the experiment has under another name. */
  copies: number;
  /** The options that they were imported with before, which hold again, as the command line would give them. */
  recalled: string[];
  /** Why nothing can be imported as things stand. */
  failure: string | null;
  /** Where the files were not recognised, options that would import them. This preview does not use them. */
  proposal: UploadProposal | null;
  formats: { format: string; logs: number }[];
  /** The paths that a field can be read from. */
  paths: string[];
  /** Each field of the episode format, with the path that already has its name. */
  fields: { name: Field; found: string | null }[];
  factors: Factor[];
  /** The other fields, and what each would be. */
  kept: FieldSummary[];
  /** The first few hundred. `relabelled` is what an earlier correction made of the labels. */
  conditions: (ConditionSummary & { relabelled: Condition | null })[];
  episodes: number;
  annotations: ImportReport["annotations"] | null;
  rejected: number;
  /** An example of each of the first few causes, rejections first. */
  problems: Problem[];
  problemCount: number;
}

/** When nothing could be imported, the first records still show what there is to map. */
async function samplePaths(paths: readonly ImportPath[]): Promise<string[]> {
  const sampled: string[] = [];
  for (const { path } of paths.slice(0, FILES_SAMPLED)) {
    try {
      const found = [...(await discover(path, true)).found()];
      for (const file of found.filter((each) => !/\.eval$/i.test(each.path)).slice(0, FILES_SAMPLED)) {
        for await (const entry of readRecords(file.path, { expected: FIELDS })) {
          if (entry.kind === "record") sampled.push(...pathsOf(entry.value).slice(0, FIELDS_LISTED));
          break;
        }
      }
    } catch {
      // The preview's own failure says why.
    }
  }
  return sampled;
}

/** Imports an upload into a throwaway database, and says what importing it into `location` would do. */
export async function planUpload(
  { location, folder, request }: { location: string; folder: string; request: unknown },
  onProgress?: (progress: ImportProgress) => void,
): Promise<{ preview: UploadPreview; plan: UploadPlan | null }> {
  const { experiment: named, keepEarlier, forget, ...options } = parseOptions(requestSchema, request);
  const [labelling, fields] = [labellingSchema.parse(options), fieldOptionsSchema.parse(options)];
  const items = await arrangeUpload(folder, labelling);
  const name = checkExperimentName(named ?? experimentNameFrom(withoutExtension(items[0]!.name)));
  const experiment = await findExperiment(location, name);
  const earlier = new Set((experiment ? await knownImports(experiment) : []).map((each) => each.path));
  const paths = items.map((item) => ({
    path: item.path,
    labelling,
    origin: freeName(UPLOAD_PREFIX + item.name, (origin) => keepEarlier && earlier.has(origin)),
  }));

  const stored = experiment && (await loadStudy(experiment));
  let report: ImportReport | null = null;
  let recalled: string[] = [];
  let copied: KnownLog[] = [];
  let failure: string | null = null;
  let refused: ImportReport | null = null;
  const asked = { location, experiment: name, paths, fields, forget };
  try {
    const plan = await planImport(asked);
    recalled = [...new Set(plan.recalled.flatMap(({ options }) => optionWords(options)))];
    copied = [...plan.recognition.copies.values(), ...plan.recognition.moves.keys()];
    report = await previewPlan(plan, asked, onProgress);
  } catch (error) {
    if (!isUserError(error)) throw error;
    failure = paths.reduce((message, { path, origin }) => message.replaceAll(path, origin), error.message);
    if (error instanceof NothingImported) refused = error.report;
  }
  const read = report ?? refused;
  const { proposal = null, advice } = read ? await proposeUpload(asked, read, topOf(folder)) : {};

  const originals = new Set(copied.map(({ run }) => run));
  const isReplaced = ({ stored: run }: SettledRun): boolean =>
    originals.has(run.path) || paths.some(({ origin }) => `${run.path}/`.startsWith(`${origin}/`));
  const earlierRun = runMatcher(stored?.runs ?? []);
  const relabelled = new Map(
    report?.runs.map((run) => {
      const labels = earlierRun(run)?.labels;
      return [factorsKey(run.condition), labels && withLabels(run.imported, labels)];
    }),
  );
  // Once rows have become episodes, the columns of their steps are no longer among the fields.
  const isOfSteps = labelling.rows === "steps" && !labelling.records;
  const known = [
    ...new Set(report && !isOfSteps ? report.formats.flatMap((each) => each.fields) : await samplePaths(paths)),
  ].slice(0, FIELDS_LISTED);
  const ownFormat = !report || report.formats.every(({ format }) => format === "episodes");
  const problems = report ? examplesOf(report.causes) : [];
  const others = stored?.runs
    .filter((run) => !isReplaced(run))
    .map(({ condition }) => [factorsKey(condition), condition] as const);

  return {
    plan: report && { experiment: name, paths, fields, forget, factors: report.factors, runs: report.runs },
    preview: {
      experiment: name,
      existing: others ? [...new Map(others).values()] : null,
      names: items.map((item) => item.name),
      uploadedBefore: items.map((item) => item.name).filter((each) => earlier.has(UPLOAD_PREFIX + each)),
      copies: copied.length,
      recalled: await masked(recalled),
      failure: await masked(failure && (advice ?? failure)),
      proposal,
      formats: report?.formats.map(({ format, logs }) => ({ format, logs })) ?? [],
      paths: await masked(known),
      fields: FIELDS.filter((field) => !field.startsWith("episode_") && field !== "kept").map((field) => ({
        name: field,
        found: (ownFormat && known.find((each) => !each.includes(".") && foldName(each) === foldName(field))) || null,
      })),
      factors: report?.factors ?? [],
      kept: await shownFields(report?.fields ?? []),
      conditions: (report?.conditions ?? [])
        .slice(0, CONDITIONS_LISTED)
        .map((row) => ({ ...row, relabelled: relabelled.get(factorsKey(row.condition)) ?? null })),
      episodes: report?.conditions.reduce((sum, row) => sum + row.episodes, 0) ?? 0,
      annotations: report?.annotations ?? null,
      rejected: report?.rejected ?? 0,
      problems: await masked(problems.slice(0, PROBLEMS_LISTED).map(shownProblem)),
      problemCount: report?.problemCount ?? 0,
    },
  };
}
