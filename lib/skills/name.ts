import { digest } from "@/lib/system/digest";
import { splitDocument } from "./document";

const LONGEST = 64;

/** By the Agent Skills specification, in the ASCII that every harness accepts. */
const isAllowed = (name: string): boolean => name.length <= LONGEST && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name);

/** What a skill is called in a written library: its id, or else its front matter's name, or else its id respelled. */
export function libraryName({ id, full }: { id: string; full: string }): string {
  if (isAllowed(id)) return id;
  const { name } = splitDocument(full);
  if (isAllowed(name)) return name;
  const unaccented = id.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const respelled = unaccented.match(/[a-z0-9]+/g)?.join("-") ?? "";
  if (isAllowed(respelled) && !/(?![a-z0-9])[\p{L}\p{N}]/u.test(unaccented)) return respelled;
  // Letters were lost, which may be all that told two skills apart.
  const mark = digest(id).slice(0, 8);
  return `${respelled.slice(0, LONGEST - mark.length - 1).replace(/-$/, "") || "skill"}-${mark}`;
}
