import type { Experiment } from "@/lib/db/experiments";
import { readDisplayNames } from "@/lib/db/paper-settings";
import type { DisplayNames } from "@/lib/text/condition";
import { cached } from "./cache";

/** The display names that are stored with the experiment. Some may be of values that it no longer has. */
export function storedNames(experiment: Experiment): Promise<DisplayNames> {
  return cached(experiment, ["display-names"], async () =>
    Object.fromEntries((await readDisplayNames(experiment)).map(({ name, shown }) => [name.toLowerCase(), shown])),
  );
}
