// An output with its open choices made as the other pages make them.
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { foldName } from "@/lib/study/names";
import { oneLibrarySize } from "../overview/library-size";
import { outputSelection, outputView, type Output } from "./output";
import { traitsOf } from "./output-kinds";
import type { OutputSpec } from "./output-spec";

/** The library sizes to which a page narrows a sweep, and the filter that does it. Null if it needs no narrowing. */
export function sizesShown(selection: Selection, spec: OutputSpec): { sizes: number[]; filter: string[] } | null {
  const { split } = traitsOf(spec);
  const runsAlongSizes = [spec.x, spec.across, spec.by, spec.group].some(
    (name) => foldName(name ?? "") === foldName("library_size"),
  );
  // The others have one value of each factor anyway, or are about the sweep itself.
  if ((split !== "numbers" && split !== "all") || runsAlongSizes) return null;
  const { selection: narrowed, shown } = oneLibrarySize(selection);
  return shown.length > 0 ? { sizes: shown, filter: narrowed.options.library_size } : null;
}

/** At one library size unless `allSizes`, and where it can show only one variant, the one with most episodes. */
export async function shownOutput(experiment: Experiment, spec: OutputSpec, allSizes = false): Promise<Output> {
  const narrowed = allSizes ? null : sizesShown(await outputSelection(experiment, spec), spec);
  return outputView(experiment, narrowed ? { ...spec, library_size: narrowed.filter } : spec, "largest");
}
