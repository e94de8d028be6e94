import { appendFileSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readWholeCardsFile } from "@/lib/import/formats/cards/reader";
import { readRecords } from "@/lib/import/files/records";
import { readSkills } from "@/lib/import/formats/cards/skill-folder";
import type { Endpoint } from "@/lib/llm/client";
import { isUserError, UserError } from "@/lib/system/errors";
import { compareNames } from "@/lib/study/interfaces";
import { jsonLines } from "@/lib/system/json-lines";
import { makeFolder } from "@/lib/system/make-folder";
import { formatProblem, type Problem } from "@/lib/study/problem";
import { buildCard, hasSameSource, isEdited, losesWork, type Draft, type Skill } from "@/lib/skills/build-card";
import { byId, MADE_FIELDS, type Card, type MadeTexts } from "@/lib/skills/card";
import { splitDocument } from "@/lib/skills/document";
import { extractViews } from "@/lib/skills/extract/views";
import { requestKey, writeViews, type Written } from "@/lib/skills/write-views";

export interface CardsRequest {
  folder: string;
  output: string;
  endpoint?: Endpoint & { maxTokens?: number };
}

export interface CardsReport {
  cards: number;
  /** Cards with a view by a model, and with one that the user edited. */
  written: number;
  edited: number;
  changed: boolean;
  problems: Problem[];
}

type Report = (skill: Skill, severity: Problem["severity"], message: string) => void;

async function readCache(file: string): Promise<Map<unknown, MadeTexts>> {
  const cache = new Map<unknown, MadeTexts>();
  for await (const entry of existsSync(file) ? readRecords(file) : []) {
    if (entry.kind === "record" && MADE_FIELDS.every((field) => typeof entry.value[field] === "string")) {
      cache.set(entry.value.key, entry.value as MadeTexts);
    }
  }
  return cache;
}

/** Each answer is saved as it arrives, so that a second attempt asks only for what is missing. */
async function writeDrafts(
  drafts: Map<Skill, Draft>,
  wanted: readonly Skill[],
  { endpoint, output }: Required<CardsRequest>,
  report: Report,
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const { createLlm, LlmError } = await import("@/lib/llm/client");
  const llm = createLlm(endpoint);
  const cacheFile = `${output}.cache`;
  const cache = await readCache(cacheFile);
  let done = 0;
  const write = async (skill: Skill): Promise<void> => {
    const key = requestKey(endpoint.model, skill.text);
    const written: Written = cache.has(key)
      ? { texts: cache.get(key)! }
      : await writeViews(llm, skill.text, endpoint.maxTokens).catch((error: unknown) => {
          if (error instanceof LlmError && error.requestOnly) return { fault: error.message };
          throw error;
        });
    onProgress?.(++done, wanted.length);
    if ("fault" in written) {
      return report(
        skill,
        "error",
        `no valid views from the model (${written.fault}); its earlier or extracted views stand`,
      );
    }
    // Starting with a line break keeps an entry whole after one that was cut short.
    if (!cache.has(key)) appendFileSync(cacheFile, `\n${JSON.stringify({ key, ...written.texts })}`);
    drafts.set(skill, { texts: written.texts, model: endpoint.model });
  };
  const failure = (await Promise.allSettled(wanted.map(write))).find((result) => result.status === "rejected");
  if (!failure) return;
  throw isUserError(failure.reason)
    ? new UserError(`${failure.reason.message}\nRun the command again to resume.`)
    : failure.reason;
}

function extractDrafts(skills: readonly Skill[], report: Report): Map<Skill, Draft> {
  const drafts = new Map<Skill, Draft>();
  for (const skill of skills) {
    const { description, body, fault } = splitDocument(skill.text);
    const texts = extractViews(description, body);
    if (texts.hint === "") report(skill, "error", "it has no description and no text to make views from");
    else drafts.set(skill, { texts });
    if (fault) {
      report(skill, "warning", `the front matter is not valid YAML (${fault}); only its name and description are read`);
    }
  }
  return drafts;
}

async function readEarlier(output: string): Promise<Map<string, Card>> {
  if (/\.(?:gz|[ct]sv)$/i.test(output)) {
    throw new UserError(`Cards are written as JSON Lines: name a .jsonl file, not ${output}.`);
  }
  const cards = await (existsSync(output) ? readWholeCardsFile(output) : Promise.resolve([])).catch(
    (error: unknown) => {
      throw isUserError(error)
        ? new UserError(`${error.message}\nNothing was overwritten. Mend ${output} or name another file.`)
        : error;
    },
  );
  return byId(cards);
}

/** Makes a cards file from a library of skills, or brings one up to date with it. */
export async function makeCards(
  request: CardsRequest,
  onProgress?: (done: number, total: number) => void,
): Promise<CardsReport> {
  const { folder, output, endpoint } = request;
  const earlier = await readEarlier(output);
  const { skills, problems } = await readSkills(folder);
  const report: Report = (skill, severity, message) =>
    void problems.push({ severity, file: path.relative(".", skill.path), line: null, message });
  const drafts = extractDrafts(skills, report);
  if (drafts.size === 0) {
    throw new UserError(
      [
        `No skills in ${folder}. Looked for SKILL.md and other Markdown files.`,
        ...problems.slice(0, 10).map(formatProblem),
      ].join("\n"),
    );
  }

  makeFolder(path.dirname(output));
  if (endpoint) {
    const isWritten = (skill: Skill, card = earlier.get(skill.id)): boolean =>
      card !== undefined &&
      hasSameSource(card, skill) &&
      MADE_FIELDS.every((field) => isEdited(card, field) || card.made?.[field]?.model === endpoint.model);
    const wanted = [...drafts.keys()].filter((skill) => !isWritten(skill));
    await writeDrafts(drafts, wanted, { ...request, endpoint }, report, onProgress);
  }

  const cards = new Map<string, Card>();
  for (const [skill, draft] of [...drafts].sort(([left], [right]) => compareNames(left.id, right.id))) {
    const relative = path.relative(path.dirname(output), skill.path).replaceAll(path.sep, "/");
    const card = buildCard({ ...skill, path: relative }, draft, earlier.get(skill.id));
    cards.set(card.id, card);
    for (const [field, { unsupported }] of Object.entries(card.made!)) {
      if (unsupported) {
        report(skill, "warning", `its ${field} names what the skill does not: ${unsupported.join(", ")}`);
      }
    }
  }

  const displaced = [...earlier.values()].filter((card) => losesWork(card, cards.get(card.id)));
  if (displaced.length > 0) appendFileSync(`${output}.replaced`, jsonLines(displaced));
  for (const { id } of displaced) {
    const cause = cards.has(id) ? "no longer matches its skill" : "has no skill any more";
    problems.push({
      severity: "warning",
      file: output,
      line: null,
      message: `the edited card "${id}" ${cause}; it is saved in ${output}.replaced`,
    });
  }
  const text = jsonLines([...cards.values()]);
  const changed = !existsSync(output) || readFileSync(output, "utf8") !== text;
  if (changed) await writeFileAtomic(output, text);
  const having = (by: string): number =>
    [...cards.values()].filter(({ made }) => Object.values(made!).some((each) => each.by === by)).length;
  return { cards: cards.size, written: having("model"), edited: having("edit"), changed, problems };
}
