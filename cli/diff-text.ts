import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { describeFactors } from "@/lib/text/condition";
import { counted, formatNumber } from "@/lib/text/format";
import { inert } from "@/lib/text/inert";
import { describeAmount, metricPhrase } from "@/lib/text/metric";
import { describeEnding, formatSingle } from "@/lib/text/score";
import { verbOf } from "@/lib/trajectory/action";
import { endsOf, gistOf, openingOf } from "@/lib/trajectory/cut";
import { sideBySide, signOf } from "@/lib/trajectory/diff";
import { describeFold, foldRows, loopAt } from "@/lib/trajectory/folds";
import { markWords } from "@/lib/trajectory/words";
import type { NamedEpisode } from "@/lib/views/compare/alignment";
import { describeCheck } from "@/lib/views/compare/checks";
import type { DiffView } from "@/lib/views/compare/diff";
import { describeSource, reasonsOf } from "@/lib/views/compare/reasons";

export interface Layout {
  width: number;
  colour: boolean;
  /** Fold nothing and cut nothing short. */
  whole: boolean;
  actionsOnly?: boolean;
}

type Style = Parameters<typeof styleText>[0];

const NUMBER_WIDTH = 5;
const CHECKS_SHOWN = 10;
const SIDE_COLOURS = ["red", "green"] as const;

/** Two episodes side by side. The only escapes in the result are its own colours. */
export function diffText(view: DiffView, { width, colour, whole, actionsOnly }: Layout): string {
  const { episodes, runs, explanation, extras } = view;
  const diff = sideBySide(view.diff, runs);
  const paint = (style: Style, text: string): string =>
    colour ? styleText(style, text, { validateStream: false }) : text;
  const clean = (text: string): string => inert(text).replaceAll("\t", "  ");
  const columnWidth = Math.floor((width - 3) / 2);
  const wrap = (text: string, room: number): string[] =>
    text === "" ? [] : wrapAnsi(text, room, { hard: true }).split("\n");
  const beside = ([left = [], right = []]: string[][], sign = "│"): string[] =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, line) => {
      const padding = " ".repeat(Math.max(0, columnWidth - stringWidth(left[line] ?? "")));
      return `${left[line] ?? ""}${padding} ${line === 0 ? sign : "│"} ${right[line] ?? ""}`.trimEnd();
    });
  const bySide = (lines: (run: number) => string[]): string[][] =>
    episodes.map((_, side) => {
      const run = runs.findIndex(({ episode }) => episode === side);
      return run === -1 ? [] : lines(run);
    });
  const indented = (text: string, label = ""): string[] =>
    wrap(text, columnWidth - NUMBER_WIDTH).map(
      (line, at) => `${(at === 0 ? label : "").padStart(NUMBER_WIDTH - 1)} ${line}`,
    );

  const rule = (title: string): string => paint("yellow", `── ${title} `.padEnd(width, "─"));

  function heading(episode: NamedEpisode): string[] {
    const steps = episode.steps === null || episode.metric.name === "steps" ? [] : [counted(episode.steps, "step")];
    const others = view.metrics.flatMap((metric) => {
      const value = episode.metrics[metric.name];
      if (value === undefined || metric.name === "steps") return [];
      if (metric.kind === "own") return `${metricPhrase(metric)} ${formatSingle(value, metric)}`;
      return value === 0 ? [] : describeAmount(value, metric);
    });
    const ending = [describeEnding(episode), ...steps].join(", ") + (episode.stoppedByLimit ? " (step limit)" : "");
    const lines = [
      `${paint("bold", clean(episode.name))}${episode.name.includes("repeat ") ? "" : `, repeat ${episode.repeat}`}`,
      clean([ending, ...others].join(", ")),
      episode.error === null ? "" : paint("red", clean(episode.error)),
    ];
    return lines.flatMap((line) => wrap(line, columnWidth));
  }

  function row(index: number): string[] {
    const { steps: numbers, kind } = diff.rows[index]!;
    const steps = numbers.map((number, run) => (number === null ? null : runs[run]!.steps[number - 1]!));
    const part = (field: "thought" | "observation"): string[][] =>
      bySide((run) => {
        const text = actionsOnly ? "" : clean(steps[run]?.[field] ?? "");
        const shown = whole ? text : (field === "thought" ? openingOf : endsOf)(text, 4, 3 * columnWidth);
        return indented(field === "thought" && shown ? paint("dim", `(${shown})`) : shown);
      });
    const actions = bySide((run) => {
      const step = steps[run];
      if (!step) return [];
      const textOf = (action: string): string => (whole ? clean(action) : openingOf(clean(action), 8, 8 * columnWidth));
      const other = steps.find((each, at) => each && at !== run && verbOf(each) === verbOf(step));
      const text = textOf(step.action) || "(no action)";
      const pieces = other
        ? markWords(text, textOf(other.action) || text, { always: true })
        : [{ text, marked: kind !== "same" }];
      const loop = loopAt(runs[run]!.loops, numbers[run]!);
      const marks = [
        step.rejected && (step.tool ? "failed" : "rejected"),
        step.skillLoad && "skill load",
        loop?.first === numbers[run] && `loop ×${loop!.times}`,
      ];
      const action = pieces.map((piece) => paint(piece.marked ? ["bold", SIDE_COLOURS[run]!] : "bold", piece.text));
      const labels = marks.filter(Boolean).map((mark) => paint("yellow", ` [${mark}]`));
      return indented(["> ", ...action, ...labels].join(""), String(numbers[run]));
    });
    const passages = bySide((run) => {
      const copy = explanation.copies.find((each) => each.run === run && each.step === numbers[run]);
      if (!copy) return [];
      const passage = copy.passage.map(({ text, marked }) => (marked ? paint("underline", clean(text)) : clean(text)));
      return indented(`${paint("cyan", clean(`${describeSource(copy)}:`))}\n${passage.join("")}`);
    });
    const landmark = index === diff.firstDivergence ? [rule("first divergence")] : [];
    const sign = runs.length > 1 ? paint("yellow", signOf(diff.rows[index]!)) : "│";
    return [
      ...landmark,
      ...beside(part("thought")),
      ...beside(actions, sign),
      ...beside(part("observation")),
      ...beside(passages),
    ];
  }

  /** What the grader saw: the checks that differ and, where those or no steps tell the story, the outputs. */
  function results(): string[] {
    const { differing } = explanation.checks;
    const shown = whole ? differing : differing.slice(0, CHECKS_SHOWN);
    const brief = (text: string, lines: number): string[] =>
      wrap(whole ? clean(text) : openingOf(clean(text), lines, lines * columnWidth), columnWidth);
    const checks = shown.flatMap(({ name, results: sides }) => [
      ...wrap(paint("bold", clean(name)), width),
      ...beside(sides.map((result) => brief([describeCheck(result), result?.evidence].filter(Boolean).join(": "), 3))),
    ]);
    const more = differing.length - shown.length;
    const outputs = (shown.length > 0 || runs.length < 2) && extras.some(({ output }) => output !== null);
    return [
      ...(shown.length > 0 ? [rule("checks that differ"), ...checks] : []),
      ...(more > 0 ? [paint("cyan", `⋯ and ${formatNumber(more)} more, which --whole shows`)] : []),
      ...(outputs ? [rule("output"), ...beside(extras.map(({ output }) => brief(output ?? "", 12)))] : []),
    ];
  }

  const body = foldRows(diff.rows.length, whole ? [] : diff.folds).flatMap((item) => {
    if (typeof item === "number") return row(item);
    const hidden = (run: number): string | null => describeFold(item, diff.rows, run, runs[run]!.loops);
    return beside(bySide((run) => (hidden(run) ? indented(paint("cyan", hidden(run)!), "⋯") : [])));
  });
  const title = `${view.task.id} · ${describeFactors(view.block)}${view.simulated ? " · simulated" : ""}`;
  return [
    paint("bold", clean(title)),
    ...[gistOf(view.task.text ?? "", 300), explanation.outcomes].flatMap((text) => wrap(clean(text), width)),
    ...reasonsOf(view).flatMap(({ text }) =>
      wrap(clean(text), width - 2).map((line, at) => `${at === 0 ? "•" : " "} ${line}`),
    ),
    "",
    ...beside(episodes.map(heading)),
    ...results(),
    ...(body.length > 0 ? ["─".repeat(width), ...body] : []),
  ].join("\n");
}
