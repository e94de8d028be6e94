// Inspect AI's logs: one episode for each sample and epoch. Events, the store and a grader's tokens are not kept.
// `eval.task` is the benchmark and `eval.model` the backend. A limit that a sample reached is the agent's own error,
// and an invalidated sample is unscored.
import { causeOf } from "@/lib/import/files/json";
import { warning } from "../harness-log";
import type { Importer } from "../importer";
import { readEvalLog } from "./eval";
import { isJsonLog, readJsonLog } from "./json";

const isArchive = (file: string): boolean => /\.eval$/i.test(file);

export const inspectImporter: Importer = {
  format: "inspect",
  looksFor: "Inspect AI logs (.eval or .json)",
  recognises: async ({ path }) => isArchive(path) || (/\.json(?:\.gz)?$/i.test(path) && isJsonLog(path)),
  async *read({ path, growing }) {
    let empty = true;
    try {
      for await (const entry of isArchive(path) ? readEvalLog(path) : readJsonLog(path, growing)) {
        empty = false;
        yield entry;
      }
    } catch (error) {
      // Inspect rewrites the end of a log each time that it adds samples.
      if (growing) return yield { kind: "waiting" };
      throw new Error(causeOf(error), { cause: error });
    }
    if (empty && !growing) yield warning("the log holds no samples; Inspect leaves them out under --no-log-samples");
  },
};
