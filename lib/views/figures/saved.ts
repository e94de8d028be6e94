import { isDeepStrictEqual } from "node:util";
import type { Experiment } from "@/lib/db/experiments";
import { readSavedOutputs } from "@/lib/db/paper-settings";
import { selectionIn, type Query } from "@/lib/study/links";
import type { RawOptions } from "@/lib/study/options";
import type { SavedOutput } from "@/lib/study/saved-output";
import { isUserError } from "@/lib/system/errors";
import { cached } from "../experiment/cache";
import { outputSelection } from "./output";
import { eachVariant } from "./output-set";
import { outputSpec } from "./output-spec";
import { pageOutput } from "./page";
import { paperView, type Paper } from "./paper";
import { settingsOf } from "./recipe";
import { sizesShown } from "./shown";

export interface SavedLink {
  name: string;
  /** Opens it on the Figures page. */
  query: Query;
}

/** Whether the page would narrow it to these very library sizes. */
async function hasUsualSizes(experiment: Experiment, { library_size: sizes, ...rest }: RawOptions): Promise<boolean> {
  try {
    const spec = outputSpec(rest);
    return isDeepStrictEqual(sizesShown(await outputSelection(experiment, spec), spec)?.filter, sizes);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return false;
  }
}

export function savedLinks(experiment: Experiment): Promise<SavedLink[]> {
  const linkOf = async ({ name, settings }: SavedOutput): Promise<SavedLink> => {
    const { library_size: sizes, ...rest } = settings;
    if (!sizes) return { name, query: { ...settings, all_sizes: 1, saved: name } };
    // A filter in the address would follow the user to the scaling figure and to other pages.
    return { name, query: { ...((await hasUsualSizes(experiment, settings)) ? rest : settings), saved: name } };
  };
  return cached(experiment, ["saved-links"], async () => Promise.all((await readSavedOutputs(experiment)).map(linkOf)));
}

/** What to save for an address of the Figures page. The choices that it left open are kept as the page made them. */
export async function settingsShown(experiment: Experiment, raw: RawOptions): Promise<SavedOutput["settings"]> {
  return settingsOf((await pageOutput(experiment, raw)).spec);
}

export interface SavedStatus extends SavedOutput {
  /** Why it cannot be made from today's data. */
  problem: string | null;
}

export function savedView(experiment: Experiment): Promise<SavedStatus[]> {
  return cached(experiment, ["saved-outputs"], async () => {
    const all: SavedStatus[] = [];
    for (const saved of await readSavedOutputs(experiment)) {
      try {
        await eachVariant(experiment, outputSpec(saved.settings), { listed: true });
        all.push({ ...saved, problem: null });
      } catch (error) {
        if (!isUserError(error)) throw error;
        all.push({ ...saved, problem: error.message });
      }
    }
    return all;
  });
}

/**
 * What the Figures page downloads in one piece: the saved outputs, with the open one as it is shown. With none saved it
 * is the short set, under those of the address's options that suit a whole paper.
 */
export async function pagePaper(experiment: Experiment, raw: RawOptions): Promise<Paper> {
  const saved = await readSavedOutputs(experiment);
  const open = saved.find(({ name }) => name === raw.saved);
  const { preset, digits, scale, names } = raw;
  const shared = saved.length > 0 ? {} : { ...selectionIn(raw as Query), preset, digits, scale, names };
  // One that cannot be made as it is shown is reported with the others.
  const asShown = (): Promise<SavedOutput["settings"]> =>
    settingsShown(experiment, raw).catch((error: unknown) =>
      isUserError(error) ? (raw as SavedOutput["settings"]) : Promise.reject(error),
    );
  const edited = open && { name: open.name, settings: await asShown() };
  return paperView(experiment, { folder: "", shared, outputs: [] }, {}, { edited });
}
