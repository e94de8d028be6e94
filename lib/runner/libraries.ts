import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { readText } from "@/lib/import/files/text";
import { readWholeCardsFile } from "@/lib/import/formats/cards/reader";
import { readSkills } from "@/lib/import/formats/cards/skill-folder";
import { byId, cardsNamed, VIEWS, type Card } from "@/lib/skills/card";
import { formatProblem, type Problem } from "@/lib/study/problem";
import { digest } from "@/lib/system/digest";
import { UserError } from "@/lib/system/errors";
import { DATA_FOLDER } from "@/lib/system/make-folder";
import { counted } from "@/lib/text/format";
import { checkOut } from "./git";
import type { Plan, Variant } from "./plan";

/** An interface of the user's own: its text for each skill, by id. */
interface OwnView {
  texts: Map<string, string>;
  version: string;
}

/** The skills of one variant, or of a plan that has none. */
export interface Library {
  variant: string | undefined;
  /** The cards file. */
  file: string;
  cards: Card[];
  /** Ids that the variant leaves out. */
  without: string[];
  /** Changes with the text of any card. */
  version: string;
  views: Map<string, OwnView>;
}

export interface LibraryOptions {
  /** Brings a cards file up to date with a folder of skills. */
  makeCards(request: { folder: string; output: string }): Promise<{ problems: Problem[] }>;
  warn(message: string): void;
  /** Leaves the user's files as they are. */
  dryRun?: boolean;
}

const VERSION_CHARS = 8;

/** The letter keeps a version such as 12e45678 from being read as a number. */
function versionOf(skills: unknown[]): string {
  const digests = skills.map((skill) => digest(JSON.stringify(skill)));
  return `v${digest(digests.sort().join()).slice(0, VERSION_CHARS)}`;
}

/** A skill that is left out would silently change what is tested. */
function refuseErrors(problems: Problem[]): void {
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new UserError(errors.slice(0, 10).map(formatProblem).join("\n"));
}

/** The cards whose document has changed since they were made, and those whose document is not there. */
async function againstSources(cards: Card[], file: string): Promise<{ stale: Card[]; gone: Card[] }> {
  const found = { stale: [] as Card[], gone: [] as Card[] };
  for (const card of cards) {
    if (!card.path || !card.hash) continue;
    const source = path.resolve(path.dirname(file), card.path);
    if (!statSync(source, { throwIfNoEntry: false })?.isFile()) found.gone.push(card);
    else if (digest(await readText(source)) !== card.hash) found.stale.push(card);
  }
  return found;
}

async function givenCards(file: string, { warn }: LibraryOptions): Promise<Card[]> {
  const cards = await readWholeCardsFile(file);
  if (cards.length === 0) throw new UserError(`${file} holds no cards.`);
  const { stale, gone } = await againstSources(cards, file);
  if (stale[0]) {
    throw new UserError(
      `${file} holds the old text of ${counted(stale.length, "skill")}, such as ${stale[0].path}. ` +
        'Run "skillalign cards" again, or add "skills: DIR" to the plan to have that done on every run.',
    );
  }
  if (gone[0]) {
    warn(
      `${file}: cannot tell whether ${counted(gone.length, "card")} may be out of date, as ${gone[0].path} is gone.`,
    );
  }
  return cards;
}

async function madeCards(folder: string, file: string, output: string, options: LibraryOptions): Promise<Card[]> {
  if (existsSync(file)) {
    const { stale } = await againstSources(await readWholeCardsFile(file), file);
    const written = stale.find(({ made }) => Object.values(made ?? {}).some(({ by }) => by === "model"));
    if (written) {
      throw new UserError(
        `${file}: "${written.id}" has changed since a model wrote its views. Run "skillalign cards" on it again first.`,
      );
    }
    if (output !== file) copyFileSync(file, output);
  }
  const { problems } = await options.makeCards({ folder, output });
  refuseErrors(problems);
  for (const problem of problems) options.warn(formatProblem(problem));
  return readWholeCardsFile(output);
}

async function readView(name: string, folder: string, cards: Card[]): Promise<OwnView> {
  const { skills, problems } = await readSkills(folder);
  refuseErrors(problems);
  const texts = new Map(skills.map(({ id, text }) => [id, text]));
  const lacking = cards.find(({ id }) => !texts.get(id)?.trim());
  if (lacking) {
    throw new UserError(`The interface ${name} has no text for "${lacking.id}": write ${folder}/${lacking.id}.md.`);
  }
  return { texts, version: versionOf(cards.map(({ id }) => [id, texts.get(id)])) };
}

/** Reads each variant's skills as they are now, making or refreshing their cards. */
export async function loadLibraries(plan: Plan, options: LibraryOptions): Promise<Library[]> {
  const scratch = options.dryRun ? mkdtempSync(path.join(tmpdir(), "skillalign-")) : null;
  const store = path.join(plan.folder, DATA_FOLDER, "variants");
  const read = new Map<string, Card[]>();

  async function load({ name, skills, git, without, views, cards: given }: Variant): Promise<Library> {
    const folder = git === undefined ? skills : await checkOut(skills!, git, scratch ?? store);
    const file = given ?? path.join(store, `${digest(path.relative(plan.folder, folder!))}.jsonl`);
    const key = digest(JSON.stringify([folder, file]));
    if (!read.has(key)) {
      const output = scratch ? path.join(scratch, `${key}.jsonl`) : file;
      read.set(
        key,
        await (folder === undefined ? givenCards(file, options) : madeCards(folder, file, output, options)),
      );
    }
    const left = new Set(cardsNamed(byId(read.get(key)!), without, `${plan.file}: variants.${name}.without`));
    const cards = read.get(key)!.filter((card) => !left.has(card));
    const own = new Map<string, OwnView>();
    for (const [view, place] of Object.entries(views)) own.set(view, await readView(view, place, cards));
    const version = versionOf(cards.map((card) => [card.id, card.summary, VIEWS.map((view) => card[view])]));
    return { variant: name, file, cards, without, version, views: own };
  }

  try {
    const libraries: Library[] = [];
    for (const variant of plan.variants) {
      const library = await load(variant);
      const twin = libraries.find(({ version }) => version === library.version);
      if (twin) options.warn(`The variants ${twin.variant} and ${library.variant} have the same cards.`);
      libraries.push(library);
    }
    return libraries;
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
