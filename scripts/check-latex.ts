// Compiles what `skillalign paper` writes into two-column documents, and fails on any error or overfull box.
// Run it after a build: npx tsx scripts/check-latex.ts [FOLDER]. With a folder, the documents stay there.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stringify } from "yaml";
import { jsonLines } from "@/lib/system/json-lines";
import {
  AWKWARD_FACTOR,
  AWKWARD_INTERFACES,
  AWKWARD_METRIC,
  awkwardEpisodes,
  awkwardFactorEpisodes,
} from "@/lib/testing/awkward-study";
import { OUTPUT_KINDS, stemOf } from "@/lib/views/figures/output-kinds";

const CLI = path.resolve("dist/skillalign.js");
const kept = process.argv[2];
const root = kept ? path.resolve(kept) : mkdtempSync(path.join(tmpdir(), "skillalign-latex-"));
mkdirSync(root, { recursive: true });

function skillalign(...args: string[]): void {
  execFileSync(process.execPath, [CLI, "--db", "check.db", ...args], {
    cwd: root,
    stdio: ["ignore", "ignore", "inherit"],
  });
}

/** The text block and type size of each venue. */
const VENUES = {
  acl: { points: 11, width: 6.3, height: 9.7, gap: 0.24 },
  icml: { points: 10, width: 6.75, height: 9, gap: 0.25 },
};

function documentFor(folder: string, venue: keyof typeof VENUES): string {
  const { points, width, height, gap } = VENUES[venue];
  const inputs = readdirSync(folder).filter(
    (file) => file.endsWith(".tex") && !["macros.tex", "main.tex"].includes(file),
  );
  const keys = [...readFileSync(path.join(folder, "macros.tex"), "utf8").matchAll(/^\\skillalignset\{(.*?)\}/gm)];
  if (inputs.length === 0 || keys.length === 0) throw new Error(`${folder} holds nothing to compile.`);
  return [
    `\\documentclass[${points}pt,twocolumn]{article}`,
    `\\usepackage[a4paper,textwidth=${width}in,textheight=${height}in,columnsep=${gap}in]{geometry}`,
    "\\usepackage[T1]{fontenc}\\usepackage{times,booktabs,graphicx}",
    "\\input{macros}\n\\begin{document}",
    `{\\raggedright ${keys.map(([, key]) => `\\skillalign{${key}}`).join(";\n")}\\par}\\clearpage`,
    ...inputs.sort().map((file) => `\\input{${file}}\\clearpage`),
    "\\end{document}",
  ].join("\n");
}

function compile(name: string, venue: keyof typeof VENUES): void {
  const folder = path.join(root, name);
  writeFileSync(path.join(folder, "main.tex"), documentFor(folder, venue));
  const { error, status } = spawnSync(
    "pdflatex",
    ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape", "main.tex"],
    { cwd: folder },
  );
  if (error) throw error;
  const log = readFileSync(path.join(folder, "main.log"), "utf8");
  const faults =
    log.match(/^(?:!.*(?:\n.*){4}|Overfull.*\n.*|.*Float too large.*|Missing character.*|.*multiply defined.*)/gm) ??
    [];
  const passed = status === 0 && faults.length === 0;
  console.log(
    passed ? `${name}: ${/\d+ pages?/.exec(log)![0]}, no overfull box` : `${name}: FAILED\n${faults.join("\n")}`,
  );
  if (!passed) process.exitCode = 1;
}

/** Tags some of the episodes, so that there are causes to print. */
function tagEpisodes(experiment: string): void {
  const [episodes, notes] = [`${experiment}-episodes.jsonl`, `${experiment}-notes.jsonl`];
  skillalign("export", "episodes", "--experiment", experiment, "--no-trajectories", "-o", episodes);
  const lines = readFileSync(path.join(root, episodes), "utf8").trim().split("\n");
  const tagged = lines
    .map((line) => JSON.parse(line) as { episode_key: string })
    .filter((_, at) => at % 5 === 0)
    .map(({ episode_key }, at) => ({ episode_key, tags: [at % 2 ? "loop" : "50% of R&D_#1"] }));
  writeFileSync(path.join(root, notes), jsonLines(tagged));
  skillalign("import", notes, "--notes", "--experiment", experiment);
}

/** Every kind of output at a venue's two widths, with and without intervals in the results. */
function checkListed(experiment: string, venue: keyof typeof VENUES, shared: object, label: string = venue): void {
  const name = `${experiment}-${label}`;
  const outputs = ["column", "wide"].flatMap((width) =>
    [
      ...OUTPUT_KINDS.map((kind) => ({
        ...kind,
        file: `${stemOf(kind)}-${width}`,
        ...(kind.table && { format: "latex" }),
      })),
      { table: "results", file: `intervals-${width}`, format: "latex", intervals: true },
      { table: "categories", file: `fractions-${width}`, format: "latex", scale: "fraction" },
    ].map((output) => ({ ...output, preset: `${venue}-${width}` })),
  );
  writeFileSync(
    path.join(root, `${name}.yaml`),
    stringify({ experiment, paper: { ...shared, thoughts: true, folder: name, outputs } }),
  );
  skillalign("paper", "--config", `${name}.yaml`);
  compile(name, venue);
}

try {
  skillalign("demo", "--no-serve");
  skillalign("paper", "--experiment", "demo", "--all", "-o", "demo-full-set");
  compile("demo-full-set", "acl");
  tagEpisodes("demo");
  checkListed("demo", "icml", {
    source: "vector-topk",
    library_size: 1000,
    columns: "steps,context_tokens,input_tokens,output_tokens",
  });
  writeFileSync(path.join(root, "awkward.json"), JSON.stringify(awkwardEpisodes()));
  skillalign("import", "awkward.json", "--experiment", "awkward");
  tagEpisodes("awkward");
  checkListed("awkward", "acl", {});
  writeFileSync(path.join(root, "factors.json"), JSON.stringify(awkwardFactorEpisodes()));
  skillalign("import", "factors.json", "--experiment", "factors");
  tagEpisodes("factors");
  const own = { metric: AWKWARD_METRIC, x: AWKWARD_FACTOR, interfaces: AWKWARD_INTERFACES.slice(1, 4) };
  checkListed("factors", "acl", { ...own, across: AWKWARD_FACTOR, columns: "reward" }, "across");
  checkListed("factors", "acl", { ...own, compare: AWKWARD_FACTOR }, "compared");
} finally {
  if (!kept) rmSync(root, { recursive: true, force: true });
}
