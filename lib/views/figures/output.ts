import { suspectLogFindings } from "@/lib/analysis/findings/suspect-logs";
import { requireInterface, withinFocus, type Choosing, type Selection } from "@/lib/analysis/selection";
import { caseStudyLatex } from "@/lib/charts/case-study/latex";
import type { Figure } from "@/lib/charts/figure";
import { loadFigure } from "@/lib/charts/load-figure";
import type { Experiment } from "@/lib/db/experiments";
import { compareFactors } from "@/lib/study/condition";
import { builtInFactor } from "@/lib/study/factor";
import { findingText } from "@/lib/study/finding";
import { findNamed } from "@/lib/study/names";
import { flagOf } from "@/lib/study/options";
import { sizeOf } from "@/lib/study/presets";
import { stylesOf } from "@/lib/study/styles";
import { UserError } from "@/lib/system/errors";
import { giveWay } from "@/lib/system/turns";
import { formatTable } from "@/lib/tables/formats";
import { TABLES, type ListedTable, type TableName } from "@/lib/tables/list";
import { paperTableLatex } from "@/lib/tables/paper/latex";
import { tableInNotation } from "@/lib/tables/paper/notation";
import { paperTableMarkdown, type PaperTable } from "@/lib/tables/paper/paper-table";
import type { OutputRequest } from "@/lib/tables/paper/request";
import { pdfLatexHas } from "@/lib/text/escape";
import { formatList } from "@/lib/text/format";
import { chartLatex } from "@/lib/text/latex-float";
import { loadGradingFindings } from "../checks/grading";
import { loadSelection } from "../experiment/study";
import { provenanceColumns } from "../table/load";
import { caseStudyFigure } from "./case-study";
import { chartForPage, type Fits } from "./fit-page";
import { describeKind, stemOf, traitsOf, type OutputFormat } from "./output-kinds";
import type { OutputSpec } from "./output-spec";
import { namesIn, outputRequest } from "./request";
import { variantFilters, variantsOf, type Variant } from "./variants";

interface Common {
  /** What was asked for, with every open choice made. */
  spec: OutputSpec;
  /** The name of its files, without an extension. */
  stem: string;
  caption: string;
}

/** A figure or a table, ready to be written in any of its formats. */
export type Output = Common & (Drawn | { table: PaperTable; csv: string });

export interface Drawn {
  figure: Figure;
  /** For a case study: the rows of the whole diff. */
  diffRows?: number;
  /** What a page had no room for. The caption says so too, but an author may write their own. */
  warning?: string | undefined;
}

async function paperTable(
  name: TableName,
  request: OutputRequest,
): Promise<{ table: PaperTable; caption: string; csv: string }> {
  const listed: ListedTable = TABLES[name];
  const [{ default: definition }, { default: shape }] = await Promise.all([listed.load(), listed.paper!.load()]);
  const flat = tableInNotation(await definition.build(request), request.options);
  await giveWay();
  const { rows, columns: own = flat.columns, ...captioned } = await shape(flat, request);
  await giveWay();
  const columns = [...own, ...provenanceColumns(request.selection)];
  return { ...captioned, csv: formatTable({ columns, rows }, "csv") };
}

/**
 * An output of this selection, which may be a variant of the one that `spec` asks for. A figure keeps to what a page
 * holds, unless it has its own height or is for a medium that is not `paged`.
 */
export async function makeOutput(
  experiment: Experiment,
  selection: Selection,
  asked: OutputSpec,
  choosing: Choosing,
  paged = true,
): Promise<Output> {
  await giveWay();
  const spec = { ...asked, names: namesIn(selection.study, asked.names) };
  const request = await outputRequest(experiment, selection, spec);
  const stem = stemOf(spec);
  if (spec.table) return { spec, stem, ...(await paperTable(spec.table, request)) };
  const { study, compare } = request.selection;
  const settings: Omit<Figure, "content"> = {
    styles: { ...stylesOf(findNamed(study.factors, "interface")!), ...stylesOf(compare) },
    simulated: study.simulated,
    names: request.options.names,
    intervals: request.options.intervals,
    xLimits: [spec.x_min ?? null, spec.x_max ?? null],
    yLimits: [spec.y_min ?? null, spec.y_max ?? null],
  };
  const fits: Fits = async (content) =>
    !paged ||
    spec.height !== undefined ||
    (await import("@/lib/charts/print/figure-scene")).fitsPage({ ...settings, content }, spec);
  if (spec.figure === "trajectory") {
    const { content, rowCount, choices, caption } = await caseStudyFigure(experiment, request, choosing, fits);
    return { spec: { ...spec, ...choices }, stem, caption, figure: { ...settings, content }, diffRows: rowCount };
  }
  const make = await loadFigure(spec.figure!);
  const { chart, caption, warning } = await chartForPage(
    request,
    async (part) => make(await outputRequest(experiment, part, spec)),
    fits,
  );
  return { spec, stem, caption, warning, figure: { ...settings, content: chart } };
}

/** What an output's options select. */
export async function outputSelection(experiment: Experiment, spec: OutputSpec): Promise<Selection> {
  const selection = await loadSelection(experiment, spec, spec);
  return withinFocus(traitsOf(spec).aboutPolicies ? requireInterface(selection, describeKind(spec)) : selection);
}

/** The variants among which one has to be chosen. An overall difference is shown for all of them together. */
export function variantsToChoose(selection: Selection, spec: OutputSpec): Variant[] {
  return traitsOf(spec).split === "always" && spec.across === undefined ? variantsOf(selection, spec) : [];
}

export async function outputView(experiment: Experiment, asked: OutputSpec, choosing: Choosing): Promise<Output> {
  const selection = await outputSelection(experiment, asked);
  const variants = variantsToChoose(selection, asked);
  if (variants.length === 0) return makeOutput(experiment, selection, asked, choosing);
  if (choosing === "largest") {
    return outputView(experiment, { ...asked, ...variantFilters(asked, variants[0]!) }, choosing);
  }
  const flags = Object.keys(variants[0]!.values).map((name) =>
    builtInFactor(name) ? flagOf(name) : `--where ${name}=VALUE`,
  );
  const choices = variants
    .toSorted((one, other) => compareFactors(one.values, other.values))
    .map(({ label }) => `  ${label}`);
  throw new UserError(
    `This figure shows one of these at a time. Choose with ${formatList(flags)}:\n${choices.join("\n")}`,
  );
}

export function outputLatex(output: Output): string {
  const float = { stem: output.stem, caption: output.caption, size: sizeOf(output.spec) };
  if ("table" in output) return paperTableLatex(output.table, float);
  const { content } = output.figure;
  return content.kind === "trajectory" ? caseStudyLatex(content, output.figure, float) : chartLatex(float);
}

/** What its author should know and its caption does not say. */
export async function logWarnings(experiment: Experiment, spec: OutputSpec): Promise<string[]> {
  return selectionWarnings(experiment, await outputSelection(experiment, spec));
}

export async function selectionWarnings(experiment: Experiment, selection: Selection): Promise<string[]> {
  return [...suspectLogFindings(selection), ...(await loadGradingFindings(experiment, selection))].map(findingText);
}

export function latexWarnings(latex: string): string[] {
  const lacking = [...latex].find((character) => !pdfLatexHas(character));
  if (lacking === undefined) return [];
  return [
    `pdfLaTeX cannot set "${lacking}". Give that name another for print, or use XeLaTeX or LuaLaTeX with a font that has it.`,
  ];
}

/** An output in one of the formats that need no drawing. */
export function outputText(output: Output, format: OutputFormat): string {
  if (format === "latex") return outputLatex(output);
  if ("table" in output && format === "markdown") return paperTableMarkdown(output.table, output.caption);
  if ("table" in output && format === "csv") return output.csv;
  throw new UserError(`A ${"table" in output ? "table" : "figure"} cannot be written as ${format}.`);
}
