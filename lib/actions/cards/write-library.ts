import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { isSkillFile } from "@/lib/import/formats/cards/skill-folder";
import { readText } from "@/lib/import/files/text";
import { filesBelow, isInside, sliceBelow } from "@/lib/import/files/walk";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { NONE } from "@/lib/study/interfaces";
import { makeFolder } from "@/lib/system/make-folder";
import type { Problem } from "@/lib/study/problem";
import { hasSameSource } from "@/lib/skills/build-card";
import { summaryOf, type Card, type View } from "@/lib/skills/card";
import { renamed, splitDocument } from "@/lib/skills/document";
import { libraryName } from "@/lib/skills/name";
import { PRIORS_NOTICE } from "@/lib/skills/render";

/** Marks a folder as ours to replace. */
const MARKER = ".skillalign-library";

/**
 * Harnesses list a skill by its front matter before the agent opens it. That stays the same under every interface, so
 * that only the text below it varies.
 */
export function skillFileText(card: Card, view: View): string {
  const { frontMatter, name: given, description, body, fault } = splitDocument(card.full);
  const name = libraryName(card);
  const head =
    !description || fault
      ? `---\n${stringify({ name, description: description || summaryOf(card) }, { lineWidth: 0 })}---\n`
      : given === name
        ? `${frontMatter.trimEnd()}\n`
        : renamed(frontMatter, name);
  return `${head}${PRIORS_NOTICE}\n\n${view === "full" ? body : `${card[view]}\n`}`;
}

/** Copies what lies beside a skill's document. Only the very document that the card was made from vouches for a folder. */
async function copyResources(card: Card, cardsFile: string, target: string, problems: Problem[]): Promise<void> {
  if (!card.path || !isSkillFile(card.path)) return;
  const file = path.resolve(path.dirname(cardsFile), card.path);
  const warn = (about: string, message: string): void =>
    void problems.push({ severity: "warning", file: path.relative(".", about), line: null, message });
  const text = await readText(file).catch(() => null);
  if (text === null || !hasSameSource(card, { id: card.id, path: file, text })) {
    return warn(
      file,
      `${text === null ? "cannot be read" : "has changed since its card was made"}, so its scripts and references are not copied`,
    );
  }
  const folder = realpathSync(path.dirname(file));
  const files = filesBelow(folder, (problem) => problems.push(problem));
  // A skill inside this one's folder would arrive whole, whatever the interface.
  const nested = files.filter((each) => isSkillFile(each) && path.dirname(each) !== folder);
  const skipped = new Set(nested.flatMap((each) => sliceBelow(files, path.dirname(each))));
  for (const resource of files) {
    if (isSkillFile(resource) || skipped.has(resource) || resource === realpathSync(cardsFile)) continue;
    if (!isInside(folder, realpathSync(resource))) {
      warn(resource, "links to a file outside its skill, so it is not copied");
      continue;
    }
    const copy = path.join(target, path.relative(folder, resource));
    makeFolder(path.dirname(copy));
    copyFileSync(resource, copy);
  }
}

/** Writes cards as a SKILL.md library, in place of one written before. Under `none` the library is empty. */
export async function writeLibrary(
  folder: string,
  cards: readonly Card[],
  shown: View | typeof NONE,
  cardsFile: string,
): Promise<Problem[]> {
  if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(path.join(folder, MARKER))) {
    throw new UserError(`${folder} holds files that "skillalign render" did not write. Name a new or empty folder.`);
  }
  for (const [name, sharing] of groupBy(cards, libraryName)) {
    if (sharing.length === 1) continue;
    const ids = sharing.map(({ id }) => `"${id}"`).join(" and ");
    throw new UserError(`The skills ${ids} would have the same name, "${name}". Rename one.`);
  }
  const problems: Problem[] = [];
  const parent = path.dirname(path.resolve(folder));
  makeFolder(parent);
  const scratch = mkdtempSync(path.join(parent, `${MARKER}-`));
  const draft = path.join(scratch, "library");
  try {
    mkdirSync(draft);
    writeFileSync(path.join(draft, MARKER), "");
    for (const card of shown === NONE ? [] : cards) {
      const target = path.join(draft, libraryName(card));
      mkdirSync(target);
      await copyResources(card, cardsFile, target, problems);
      writeFileSync(path.join(target, "SKILL.md"), skillFileText(card, shown as View));
    }
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return problems;
}
