import { statSync } from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "@/lib/system/errors";
import type { Problem } from "@/lib/study/problem";
import type { Skill } from "@/lib/skills/build-card";
import { SKILL_ID } from "@/lib/skills/card";
import { readText } from "@/lib/import/files/text";
import { filesBelow, realPathOf } from "@/lib/import/files/walk";

export const MAX_SKILL_CHARS = 1024 * 1024;
const ABOUT_THE_LIBRARY =
  /^(?:readme|licen[cs]e|changelog|contributing|code_of_conduct|security|notice|agents|claude)\b[\w.-]{0,6}\.\w+$/i;

export const isSkillFile = (file: string): boolean => path.basename(file).toLowerCase() === "skill.md";

/** Every SKILL.md, and every other Markdown file that is not one of a skill's own references. */
function documentsAmong(files: readonly string[]): string[] {
  const skillFolders = new Set(files.filter(isSkillFile).map(path.dirname));
  const belongsToSkill = (file: string): boolean => {
    const folder = path.dirname(file);
    return folder !== file && (skillFolders.has(folder) || belongsToSkill(folder));
  };
  const isLoose = (file: string): boolean =>
    /\.(?:md|markdown)$/i.test(file) && !ABOUT_THE_LIBRARY.test(path.basename(file)) && !belongsToSkill(file);
  return [...files.filter(isSkillFile), ...files.filter(isLoose)];
}

/** Reads a library, with absolute paths. A skill that cannot be read is reported, and the rest load. */
export async function readSkills(given: string): Promise<{ skills: Skill[]; problems: Problem[] }> {
  if (realPathOf(given) === null) throw new UserError(`${given}: no such file or folder.`);
  const root = path.resolve(given);
  const problems: Problem[] = [];
  const files = statSync(root).isDirectory() ? documentsAmong(filesBelow(root, (each) => problems.push(each))) : [root];
  const skills = new Map<string, Skill>();
  for (const file of files) {
    const id = (isSkillFile(file) ? path.basename(path.dirname(file)) : path.parse(file).name).normalize();
    try {
      if (!SKILL_ID.test(id)) throw new Error("its name must be one line of 1 to 200 characters");
      if (skills.has(id)) throw new Error(`the id "${id}" is taken by ${path.relative(".", skills.get(id)!.path)}`);
      const text = await readText(file, MAX_SKILL_CHARS);
      if (text.includes("\0")) throw new Error("it is not text");
      skills.set(id, { id, path: file, text });
    } catch (error) {
      problems.push({ severity: "error", file: path.relative(".", file), line: null, message: messageOf(error) });
    }
  }
  return { skills: [...skills.values()], problems };
}
