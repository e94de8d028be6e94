import { flagOf } from "@/lib/study/options";
import { PRESETS, type Preset } from "@/lib/study/presets";
import { TABLE_NAMES, TABLES } from "@/lib/tables/list";
import { OUTPUT_OPTIONS } from "@/lib/tables/paper/options";
import { FIGURES, PAPER_TABLES, traitsOf, type FigureName } from "@/lib/views/figures/output-kinds";
import { code, codeList, table } from "./markdown";

const SHOWS: Partial<Record<FigureName, string>> = {
  results: "means with intervals",
  cost: "the outcome against cost, with the Pareto frontier",
  scaling: "the outcome and cost along an ordered factor",
  transfer: "paired differences, and the tasks hurt and helped",
  categories: "a heatmap of means by category",
  tasks: "each task's change, sorted",
  labels: "how often the oracle and each policy choose each interface",
  causes: "causes among the hurt tasks",
  trajectory: "a part of two episodes' diff, as a case study",
};

export function outputReference(): string {
  const tables = TABLE_NAMES.map((name) => [
    code(name),
    TABLES[name].row,
    codeList(TABLES[name].options.map((option) => flagOf(option))),
    PAPER_TABLES.includes(name) ? "yes" : "",
  ]);
  const figures = FIGURES.map((figure) => {
    const shows = SHOWS[figure];
    if (!shows) throw new Error(`Say what the figure ${figure} shows.`);
    return [
      code(figure),
      shows,
      codeList(traitsOf({ figure }).options.map((name) => flagOf(name, OUTPUT_OPTIONS[name]))),
    ];
  });
  const presets = Object.entries<Preset>(PRESETS).map(([name, { width, spansColumns, captionAbove }]) => [
    code(name),
    width.toFixed(2),
    code(spansColumns ? "figure*" : "figure"),
    captionAbove ? "above" : "below",
  ]);
  return [
    table(["Table", "A row is", "Own options", "Paper's shape"], tables),
    table(["Figure", "Shows", "Own options"], figures),
    table(["Preset", "Inches wide", "Float", "A table's caption"], presets),
  ].join("\n\n");
}
