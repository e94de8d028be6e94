import { relativePath, type Labelling } from "@/lib/import/labels/labelling";
import { withTables, type Tables } from "@/lib/import/labels/shape-options";
import { describeWideTable, type RewardChoice } from "@/lib/text/proposal";
import type { ImportReport, ImportRequest } from "../import/import-paths";
import type { Leftovers } from "../import/leftovers";
import { proposeImport } from "../import/proposal";

/** Options that would import an upload. It takes another preview to use them. */
export interface UploadProposal {
  options: Labelling;
  factors: string[];
  reward: RewardChoice;
  leftOut: string[];
}

const below = (top: string, join: Tables | undefined): Tables | undefined =>
  withTables(join, (table) => relativePath(top, table));

/** A table and the logs that it joins are one import, whose paths start at the folder that holds both. */
async function proposeJoin(
  request: ImportRequest,
  each: readonly Leftovers[],
  top: string,
): Promise<UploadProposal | null> {
  const all = (kind: "unread" | "others" | "logs"): Leftovers["logs"] => each.flatMap((some) => some[kind]);
  const together = { root: top, unread: all("unread"), others: all("others"), logs: all("logs"), unnamed: [] };
  const found = await proposeImport({ ...request, paths: [{ ...request.paths[0]!, path: top }] }, [together]);
  if (found?.kind !== "options" || !found.labelling.join) return null;
  const { factors, reward, leftOut } = found;
  return { options: { ...found.labelling, join: below(top, found.labelling.join) }, factors, reward, leftOut };
}

/** `top` is the folder that holds all that was dropped. `advice` is for files that no option can read. */
export async function proposeUpload(
  request: ImportRequest,
  { leftovers }: ImportReport,
  top: string,
): Promise<{ proposal: UploadProposal | null; advice: string | null }> {
  const given = request.paths[0]!.labelling?.join;
  const joined = request.paths.length > 1 && !given ? await proposeJoin(request, leftovers, top) : null;
  if (joined) return { proposal: joined, advice: null };
  const found = await proposeImport(request, leftovers);
  if (found?.kind !== "options") return { proposal: null, advice: found && describeWideTable(found) };
  const { labelling, factors, reward, leftOut } = found;
  const options =
    String(labelling.join) === String(given) ? labelling : { ...labelling, join: below(top, labelling.join) };
  return { proposal: { options, factors, reward, leftOut }, advice: null };
}
