import { DIVERGENCE_NOTE, omittedNote, thoughtNote } from "@/lib/charts/case-study/words";
import type { CaseStep, CaseStudy } from "@/lib/charts/figure";
import type { Finding } from "@/lib/study/finding";
import type { Metric } from "@/lib/study/metric";
import { SIDES } from "@/lib/study/task-list";
import { groupBy } from "@/lib/system/collections";
import { paperTableHtml } from "@/lib/tables/paper/html";
import type { PaperTable } from "@/lib/tables/paper/paper-table";
import { escapeHtml as text } from "@/lib/text/escape";
import { formatNumber } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { shorten } from "@/lib/trajectory/cut";
import { describeCheck, type CheckResult, type CheckRow } from "../compare/checks";
import { REPORT_STYLE } from "./style";

export interface Exhibit {
  /** Exhibits with the same title are one output at several values of some factors. */
  title: string;
  variant: string | null;
  caption: string;
}

export interface HurtCase {
  taskId: string;
  /** Which conditions hurt it, the worst first. */
  summary: string;
  outcomes: string;
  reasons: string[];
  /** Of the two episodes. */
  names: string[];
  /** Those that differ. */
  checks: CheckRow[];
  /** Null when the logs lack a trajectory. */
  study: CaseStudy | null;
}

export interface Report {
  title: string;
  subtitle: string;
  simulated: boolean;
  /** The outcome. */
  metric: Metric;
  findings: Finding[];
  blocks: { title: string; findings: Finding[]; hurt: HurtCase[] }[];
  /** A figure that could not be drawn has the reason instead. */
  figures: (Exhibit & ({ svg: string } | { problem: string }))[];
  tables: (Exhibit & { table: PaperTable })[];
}

function findingsHtml(findings: readonly Finding[]): string {
  const item = ({ tone, headline, detail }: Finding): string =>
    `<li class="${tone}"><b>${text(headline)}</b> <span class="muted">${text(detail)}</span></li>`;
  return findings.length > 0 ? `<ul>${findings.map(item).join("\n")}</ul>` : "";
}

function folded(summary: string, content: string, open: boolean): string {
  return `<details${open ? " open" : ""}><summary>${summary}</summary>\n${content}</details>`;
}

const MOST_LISTED = 4;

/** A few are listed. Of more, only the first is, which has most episodes. */
function firstAndOthers(parts: readonly string[]): string[] {
  if (parts.length <= MOST_LISTED) return [...parts];
  const others = `<div class="others">${parts.slice(1).join("\n")}</div>`;
  return [parts[0]!, folded(`${formatNumber(parts.length - 1)} other settings`, others, false)];
}

function exhibitsHtml<Item extends Exhibit>(items: readonly Item[], body: (item: Item) => string): string[] {
  const exhibit = (item: Item, at: number): string => {
    const figure = `<figure><div class="scroll" tabindex="0">${body(item)}</div><figcaption>${text(item.caption)}</figcaption></figure>`;
    return item.variant === null ? figure : folded(text(item.variant), figure, at === 0);
  };
  return [...groupBy(items, ({ title }) => title)].flatMap(([title, own]) => [
    `<h3>${text(title)}</h3>`,
    ...firstAndOthers(own.map(exhibit)),
  ]);
}

function stepHtml(step: CaseStep | null): string {
  if (!step) return "<td></td>";
  const aside = (content: string | null): string => (content ? `<small>${text(content)}</small>` : "");
  return `<td>${aside(thoughtNote(step))}<span class="muted">${step.number}.</span> ${text(step.action)}${aside(step.observation)}</td>`;
}

function caseHtml(study: CaseStudy): string {
  const heads = SIDES.map((side) => `<th>${text(study[side].name)}<small>${text(study[side].outcome)}</small></th>`);
  const omitted = (where: "before" | "after"): string =>
    SIDES.some((side) => study[side][where])
      ? `<tr class="muted">${SIDES.map((side) => `<td>${omittedNote(study[side], where)}</td>`).join("")}</tr>`
      : "";
  const rows = study.rows.map(
    (row) =>
      (row.firstDivergence ? `<tr><th colspan="2">${DIVERGENCE_NOTE}</th></tr>` : "") +
      `<tr${row.same ? "" : ' class="differs"'}>${SIDES.map((side) => stepHtml(row[side])).join("")}</tr>`,
  );
  return `<p>${text(study.task)}</p><table class="diff"><tr>${heads.join("")}</tr>${omitted("before")}\n${rows.join("\n")}${omitted("after")}</table>`;
}

const CHECKS_SHOWN = 10;
const EVIDENCE_LENGTH = 400;

function explanationHtml({ outcomes, reasons, names, checks }: HurtCase): string {
  const told = `<p>${text(outcomes)}</p><ul>${reasons.map((reason) => `<li>${text(reason)}</li>`).join("\n")}</ul>`;
  if (checks.length === 0) return told;
  const cell = (result: CheckResult | null): string =>
    `<td>${describeCheck(result)}<small>${text(shorten(result?.evidence ?? "", EVIDENCE_LENGTH))}</small></td>`;
  const rows = checks
    .slice(0, CHECKS_SHOWN)
    .map(({ name, results }) => `<tr><td>${text(name)}</td>${results.map(cell).join("")}</tr>`);
  if (checks.length > CHECKS_SHOWN) {
    rows.push(`<tr class="muted"><td colspan="3">and ${formatNumber(checks.length - CHECKS_SHOWN)} more</td></tr>`);
  }
  const heads = ["Checks that differ", ...names].map((name) => `<th>${text(name)}</th>`);
  return `${told}<table class="diff"><tr>${heads.join("")}</tr>\n${rows.join("\n")}</table>`;
}

function hurtHtml({ blocks, metric }: Report): string[] {
  const hurt = blocks.filter((block) => block.hurt.length > 0);
  if (hurt.length === 0) {
    const { hurtIs } = movementWords(metric);
    return [`<p>No task is known to have ${hurtIs} ${text(metricPhrase(metric))} than under the baseline.</p>`];
  }
  const cases = hurt.map((block, at) =>
    [
      `<h3>${text(block.title)}</h3>`,
      ...block.hurt.map((hurt, place) =>
        folded(
          `<b>${text(hurt.taskId)}</b> <span class="muted">${text(hurt.summary)}</span>`,
          explanationHtml(hurt) + (hurt.study ? caseHtml(hurt.study) : ""),
          at + place === 0,
        ),
      ),
    ].join("\n"),
  );
  return [
    '<p class="muted">The largest changes come first. One pair of runs can also differ by chance.</p>',
    ...firstAndOthers(cases),
  ];
}

/** One file that runs no script and loads nothing. */
export function reportHtml(report: Report): string {
  const { title, subtitle, findings, blocks, figures, tables } = report;
  const image = (figure: Report["figures"][number]): string =>
    "svg" in figure
      ? `<img alt="${text(figure.title)} figure, described in its caption" src="data:image/svg+xml;base64,${Buffer.from(figure.svg).toString("base64")}">`
      : `<p class="muted">${text(figure.problem)}</p>`;
  const sections: [string, string[]][] = [
    [
      "Findings",
      [
        findingsHtml(findings),
        ...firstAndOthers(
          blocks.map((block, at) =>
            folded(text(block.title), findingsHtml(block.findings), at === 0 || blocks.length <= MOST_LISTED),
          ),
        ),
      ],
    ],
    ["Figures", exhibitsHtml(figures, image)],
    ["Tables", exhibitsHtml(tables, ({ table }) => paperTableHtml(table))],
    [`Most-${movementWords(report.metric).hurt} tasks`, hurtHtml(report)],
  ];
  const filled = sections.filter(([, parts]) => parts.length > 0);
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`,
    `<title>${text(title)} · SkillAlign report</title>\n<style>${REPORT_STYLE}</style>`,
    `<main>\n<h1>${text(title)}</h1>\n<p class="muted">${text(subtitle)}</p>`,
    ...(report.simulated
      ? ['<p class="simulated">Simulated data. None of these numbers come from a real model.</p>']
      : []),
    `<nav>${filled.map(([name], at) => `<a href="#part-${at + 1}">${name}</a>`).join(" ")}</nav>`,
    ...filled.flatMap(([name, parts], at) => [`<h2 id="part-${at + 1}">${name}</h2>`, ...parts]),
    "</main>\n</html>\n",
  ].join("\n");
}
