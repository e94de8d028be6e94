import type { Status } from "@/lib/analysis/gate/rules";
import { nounOf } from "@/lib/study/factor";
import { escapeMarkdown, oneLine } from "@/lib/text/escape";
import { quoted } from "@/lib/text/format";
import type { GateReport } from "./report";

const WORDS: Record<Status, string> = {
  passed: "Passed",
  "too-small": "Too small to tell",
  undecided: "Could not judge",
  failed: "Failed",
};

/** GitHub turns these into notifications, links or emoji, whatever is escaped, unless they are code. */
const LIVE = /@|#\d|\bGH-\d|:\/\/|\bwww\.|:[\w+-]+:/i;
const LINE_LENGTH = 500;

function pullRequestText(text: string): string {
  const asCode = (word: string): string => {
    const fence = "`".repeat(Math.max(0, ...(word.match(/`+/g) ?? []).map((run) => run.length)) + 1);
    return word.replace(
      /^([“(]*)(.+?)([”),.;]*)$/,
      (_, open, inner, close) => `${open}${fence} ${inner} ${fence}${close}`,
    );
  };
  return text
    .split(" ")
    .map((word) => (LIVE.test(word) ? asCode(word) : escapeMarkdown(word)))
    .join(" ");
}

/** For a terminal, or for a pull request. Every line opens with our own words, so a log's text starts no block. */
export function writeGate(report: GateReport, format: "text" | "markdown"): string {
  const isMarkdown = format === "markdown";
  const plain = (given: string): string => {
    const whole = oneLine(given);
    const text = whole.length > LINE_LENGTH ? `${whole.slice(0, LINE_LENGTH).replace(/\p{Cs}$/u, "")}…` : whole;
    return isMarkdown ? pullRequestText(text) : text;
  };
  const heading = (level: number, text: string): string => `${isMarkdown ? `${"#".repeat(level)} ` : ""}${plain(text)}`;
  const item = (label: string, text: string): string =>
    `- ${isMarkdown ? `**${label}:**` : `${label}:`} ${plain(text)}`;
  const { status, compare, baseline, candidates, gaps, notes } = report;
  const paragraphs = [
    [heading(2, `${WORDS[status]}: gate against the ${nounOf(compare)} ${quoted(baseline)}`)],
    gaps.map((gap) => item(WORDS.undecided, gap)),
    ...candidates.flatMap(({ candidate, block, summary, rules, evidence }) => [
      [heading(3, `${quoted(candidate)}${block && ` (${block})`}`)],
      [
        ...rules.map((rule) => item(WORDS[rule.status], rule.text)),
        ...(summary === null ? [] : [item("Change", summary)]),
        ...evidence.flatMap((each) => [
          `- ${plain(each.summary)}`,
          ...each.examples.map((example) => `  - ${plain(example)}`),
        ]),
      ],
    ]),
    ...notes.map((note) => [plain(`Note: ${note}`)]),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
