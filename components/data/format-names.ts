const NAMES: Record<string, string> = {
  episodes: "Episode format",
  harbor: "Harbor",
  benchflow: "BenchFlow",
  "graph-of-skills": "Graph-of-Skills",
  inspect: "Inspect AI",
  "swe-bench": "SWE-bench",
  "tau-bench": "τ-bench",
  "tau2-bench": "τ²-bench",
  workspace: "Skill workspace",
  "workspace-benchmark": "benchmark.json",
  experiment: "Exported experiment",
  cards: "Skill cards",
};

export function formatName(format: string): string {
  return NAMES[format] ?? format;
}
