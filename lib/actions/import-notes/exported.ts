import type { Experiment } from "@/lib/db/experiments";
import { mergeNotes, readCodebooks, writeCodebook } from "@/lib/db/notes";
import { masked } from "@/lib/secrets/mask";
import { isSameCodebook, type Codebook } from "@/lib/study/codebook";
import { isModelLabel, type Note } from "@/lib/study/note";

/** Stores the notes and codebooks of an exported experiment. Returns a warning for each model that was left out. */
export async function storeExportedNotes(
  experiment: Experiment,
  notes: readonly Note[],
  codebooks: ReadonlyMap<string, Codebook>,
): Promise<string[]> {
  const clashing = new Set<string | null>();
  for (const [model, codebook] of codebooks) {
    const own = (await readCodebooks(experiment)).get(model);
    if (!own) await writeCodebook(experiment, model, codebook);
    else if (![own, await masked(own)].some((each) => isSameCodebook(each, codebook))) clashing.add(model);
  }
  const wanted = notes.filter((note) => !(isModelLabel(note) && clashing.has(note.author)));
  if (wanted.length > 0) {
    await mergeNotes(experiment, async (stored) => {
      // A note that came back may have been edited since, or followed its episode to another key.
      const known = new Set(stored.map(({ key }) => key));
      return { added: wanted.filter(({ key }) => !known.has(key)), edited: [] };
    });
  }
  return [...clashing].map((model) => `the labels by "${model}" are left out, because it has another codebook here`);
}
