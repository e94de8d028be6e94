import { zipSync } from "fflate";
import { isUserError, UserError } from "@/lib/system/errors";
import { EXTENSIONS } from "@/lib/views/figures/output-kinds";
import { MACROS_FILE, type Paper } from "@/lib/views/figures/paper";
import { outputFile } from "./output-file";

export interface PaperFiles {
  files: Map<string, Uint8Array>;
  warnings: string[];
  /** Why a saved output has no files. */
  failed: string[];
}

/** Every file of a paper. A saved figure that cannot be drawn costs only itself. */
export async function paperFiles(paper: Paper, progress?: (text: string) => void): Promise<PaperFiles> {
  const made: PaperFiles = {
    files: new Map([[MACROS_FILE, Buffer.from(paper.macros)]]),
    warnings: [...paper.warnings],
    failed: [...paper.failed],
  };
  for (const { output, formats } of paper.outputs) {
    for (const format of formats) {
      const name = `${output.stem}.${EXTENSIONS[format]}`;
      progress?.(`Making ${name}`);
      try {
        const { bytes, warnings } = await outputFile(output, format);
        made.files.set(name, bytes);
        made.warnings.push(...warnings.map((warning) => `${name}: ${warning}`));
      } catch (error) {
        if (!isUserError(error)) throw error;
        if (paper.source !== "saved") throw new UserError(`${name}: ${error.message}`);
        made.failed.push(`${output.stem}: ${error.message}`);
        break;
      }
    }
  }
  return made;
}

/** The same as one archive, with what a command would have printed in files of their own. */
export async function paperZip(paper: Paper): Promise<Uint8Array> {
  const { files, warnings, failed } = await paperFiles(paper);
  for (const [name, lines] of Object.entries({ "NOT-MADE.txt": failed, "WARNINGS.txt": warnings })) {
    if (lines.length > 0) files.set(name, Buffer.from(`${lines.join("\n")}\n`));
  }
  return zipSync(Object.fromEntries(files));
}
