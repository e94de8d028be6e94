import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Our own folder. It holds logs' text unmasked, so it is made with a file that keeps it out of git. */
export const DATA_FOLDER = ".skillalign";

/** Makes a folder with its parents. Node 20's own recursive `mkdir` never returns where none can be made, as in /proc. */
export function makeFolder(folder: string): void {
  if (existsSync(/* turbopackIgnore: true */ folder)) return;
  if (path.dirname(folder) !== folder) makeFolder(path.dirname(folder));
  try {
    mkdirSync(folder);
    if (path.basename(folder) === DATA_FOLDER) writeFileSync(path.join(folder, ".gitignore"), "*\n");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}
