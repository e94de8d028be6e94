import type { Command } from "commander";
import { counted, formatNumber } from "@/lib/text/format";
import { experimentOf } from "./options";
import { progressLine, say } from "./terminal";

/** Indexes the trajectories that have come since the last time. */
export async function completeIndex(command: Command): Promise<void> {
  const { indexTrajectories } = await import("@/lib/actions/index-trajectories");
  const show = progressLine();
  const indexed = await indexTrajectories(await experimentOf(command), ({ done, total }) =>
    show(`Indexing trajectories: ${formatNumber(done)} of ${formatNumber(total)}`),
  );
  if (indexed > 0) say(`Indexed ${counted(indexed, "trajectory", "trajectories")}.`);
}
