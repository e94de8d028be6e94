import path from "node:path";
import type { NotEpisodes } from "@/lib/import/formats/episodes/reader";

/** Tells, among the files that do not read as logs, those whose loss would change a number. */
export class Strays {
  private readonly series = new Set<string>();
  private readonly kinds = new Set<string>();
  private readonly results = new Set<string>();

  /** Notes a file that holds episodes. */
  addLog(file: string): void {
    this.series.add(seriesOf(file));
    this.kinds.add(kindOf(file));
  }

  /** Notes a harness's log, which has the same name in each of its job's folders. */
  addResult(file: string): void {
    this.results.add(inJob(file));
  }

  /** A `log` is numbered like its neighbours, so it is a faulty one of them. A `suspect` is only worth a warning. */
  judge(file: string, { holds }: NotEpisodes): "log" | "suspect" | "unrelated" {
    if (holds !== "nothing" && this.series.has(seriesOf(file))) return "log";
    const isLikeLogs = this.kinds.has(kindOf(file)) || this.results.has(inJob(file));
    return holds === "near" || (holds !== "other" && isLikeLogs) ? "suspect" : "unrelated";
  }
}

const seriesOf = (file: string): string => path.join(path.dirname(file), path.basename(file).replace(/\d+/g, "0"));
const kindOf = (file: string): string => path.join(path.dirname(file), path.extname(file));
const inJob = (file: string): string => path.join(file, "../..", path.basename(file));
