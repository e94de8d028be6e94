// The one record that an import keeps of each file that may be a log. There may be hundreds of thousands.
import type { Found } from "@/lib/import/discover";
import { candidateAt, type Content } from "@/lib/import/files/candidate";
import { HARNESS_IMPORTERS } from "@/lib/import/formats/harnesses";
import type { Importer } from "@/lib/import/formats/importer";

/** A file that may be a log, under the origin that it would be stored with. */
export interface Arrival extends Found {
  origin: string;
  /** The other files of its log, going by their names, and the format that says so. */
  companions: readonly string[];
  importer: Importer | undefined;
  /** Held from when it is looked for among the known logs until it is written, so that no file is hashed twice. */
  read: (Content & { fingerprint: string }) | undefined;
}

export const filesOf = ({ path: file, companions }: Arrival): string[] => [file, ...companions];

const NONE: readonly string[] = [];

/** Each file with its companions, those that have some first. `listed` is every file of the import. */
export function arrivalsOf(
  found: Iterable<Found>,
  listed: readonly string[],
  originOf: (path: string) => string,
): Arrival[] {
  const ranks = Array.from({ length: HARNESS_IMPORTERS.length + 1 }, (): Arrival[] => []);
  for (const { path, layers, explicit } of found) {
    const parts = layers.at(-1)?.shape.parts;
    // The first part stands for the episode.
    let companions: readonly string[] = parts?.[0]?.file === path ? parts.slice(1).map(({ file }) => file) : NONE;
    const candidate = candidateAt(path, listed, false);
    const importer = parts
      ? undefined
      : HARNESS_IMPORTERS.find((each) => (companions = each.companions?.(candidate) ?? NONE).length > 0);
    // A list that has grown has room to spare, and its copy has none.
    companions = companions.length > 0 ? companions.slice() : NONE;
    const rank = ranks.at(importer ? HARNESS_IMPORTERS.indexOf(importer) : parts ? 0 : -1)!;
    rank.push({ path, layers, explicit, origin: originOf(path), companions, importer, read: undefined });
  }
  return ranks.flat();
}

/** Without the files that are part of another. */
export function anchorsAmong(arrivals: readonly Arrival[]): Arrival[] {
  const inner = new Set<string>();
  for (const { companions } of arrivals) for (const file of companions) inner.add(file);
  return arrivals.filter(({ path }) => !inner.has(path));
}
