// Of 121 skills from SkillNet, every compressed view has `Applies` and `Actions`, 92 have `Risks` and 76 `Expected`.
import type { MadeTexts } from "../card";
import { outlineOf } from "./outline";
import { bareProse, capitalised, plain, shortened, splitProse, stopped, withAntecedent, within } from "./prose";
import { keptSentences, lineOf, partsOf, statementsOf, type Part, type Role, type Statement } from "./roles";
import { gistOf, unshownCommands } from "./gist";
import { procedureOf, type ProcedureStep } from "./steps";

/** Budgets in characters. A view gives up whole sentences to meet them, never part of one. */
const HINT_LENGTH = 170;
const SUMMARY_LENGTH = 1024;
const LINE_LENGTH = 260;
const RISKS_CONSIDERED = 30;

const SAYS_WHEN =
  /^(?:(?:this skill|it) (?:is |should be )?)?(?:use[ds]?|trigger(?:s|ed)?|invoked?|executed?|run|activated?|appl(?:y|ies)|call(?:ed)?)\b(?: (?:this|it|the)(?: skill)?)?,? (?=(?:only )?(?:when|whenever|after|before|if|at|for|once|upon|during|as|immediately)\b)/i;
const SAYS_RESULT =
  /\b(?:outputs?|returns|returning|results? in|resulting in|produces|yields) (?!page|list|to\b|is\b|when\b)/i;
const SAYS_MISMATCH =
  /\b(?:do not|don't|never|avoid|must not|cannot|does not|not (?:for|suitable|intended)|only|unless|assumes?)\b/i;
const SAYS_FAILURE =
  /\b(?:fail\w*|errors?|invalid|wrong|nothing happen\w*|ambigu\w*|must|always|requires?|exact\w*|if .{0,60}\b(?:not|no))\b/i;

const withoutSubject = (sentence: string): string =>
  capitalised(sentence.replace(/^(?:this|the) skill (?=(?:\w+ly )?\w+s\b)(?!is\b)/i, ""));

interface Sources {
  description: string[];
  steps: ProcedureStep[];
  said(...roles: Role[]): Statement[];
}

const firstSentences = (statements: Statement[]): string[] => statements.map(({ sentences }) => stopped(sentences[0]!));

function applicability({ description, said }: Sources): string[] {
  const sentences = [
    ...description,
    ...said("applies", "purpose", "method", "other").flatMap((each) => each.sentences),
  ];
  const stated = sentences.find((sentence) => SAYS_WHEN.test(sentence));
  if (stated) return [shortened(stopped(stated.replace(SAYS_WHEN, "")), LINE_LENGTH)];
  const listed = firstSentences(said("applies"));
  return listed.length > 0 ? listed : description.slice(0, 1).map(withoutSubject);
}

function expectation({ description, steps, said }: Sources): string[] {
  const last = steps
    .slice(1)
    .findLast(({ label, sentences }) =>
      /^(?:verif|confirm|output|result|outcome)/i.test(label || (sentences[0] ?? "")),
    );
  const labelled = said("notes", "aside", "actions", "method", "other").filter(({ label }) =>
    /^(?:expected )?(?:output|result|outcome)/i.test(label),
  );
  const fromDescription = description.slice(1).flatMap((sentence) => {
    if (SAYS_WHEN.test(sentence)) return [];
    const match = /\b(?:output|result|outcome) is /i.exec(bareProse(sentence)) ?? SAYS_RESULT.exec(bareProse(sentence));
    return match
      ? [stopped(splitProse(sentence.slice(match.index + match[0].length), /,? and (?:may|can) /g)[0] ?? sentence)]
      : [];
  });
  const closing =
    last && steps.indexOf(last) >= steps.length - 2
      ? [...last.sentences, ...last.details.map((line) => stopped(line.replace(/^ *- /, "")))]
      : [];
  const choices = [
    fromDescription,
    firstSentences([...said("output"), ...labelled]),
    closing.filter((sentence) => !/:$|^ *```/.test(sentence)),
    steps.at(-1)?.checks ?? [],
  ];
  return choices.find((choice) => choice.length > 0)?.slice(0, 1) ?? [];
}

/** Limits on where the skill applies come first, then what goes wrong. */
function risks({ description, said }: Sources): string[] {
  const matching = (statements: Statement[], pattern: RegExp): string[] =>
    statements.flatMap(({ sentences }) => {
      const at = sentences.findIndex((sentence) => pattern.test(sentence));
      return at < 0 ? [] : [withAntecedent(sentences, at)];
    });
  const described = {
    label: "",
    sentences: description.slice(1).filter((sentence) => !SAYS_WHEN.test(sentence) && !SAYS_RESULT.test(sentence)),
  };
  const general = [described, ...said("applies", "notes", "purpose")];
  const found = [
    ...matching(
      [...general, ...said("steps", "method", "other")],
      /^(?:do not|don't|never|avoid)\b(?!.*\bthis step\b)|\bthis skill (?:only|does not|assumes|is not|cannot)/i,
    ),
    ...said("risks").map(({ label, sentences }) => lineOf({ label, sentences: within(160, sentences) })),
    ...matching(general, SAYS_MISMATCH),
    ...matching(said("notes"), SAYS_FAILURE),
  ]
    .slice(0, RISKS_CONSIDERED)
    .map(stopped);
  return found.filter(
    (line, index) => found.findIndex((other) => other.includes(line) || line.includes(other)) === index,
  );
}

function stepLines({ label, sentences, details, checks }: ProcedureStep, index: number): string[] {
  const hasOpening = label !== "" || sentences.length > 0;
  const opening = hasOpening ? lineOf({ label, sentences }) : details[0]!.startsWith("- ") ? details[0]!.slice(2) : "";
  const below = [
    ...details.slice(hasOpening || !opening ? 0 : 1),
    ...(checks.length > 0 ? [`Check: ${checks.join(" ")}`] : []),
  ];
  return [
    `${index + 1}. ${below.length > 0 ? opening : opening.replace(/:$/, ".")}`,
    ...below.map((line) => `   ${line}`),
  ];
}

function field(name: string, parts: readonly string[]): string[] {
  return parts.length > 0 && parts[0] ? [`${name}: ${within(LINE_LENGTH, parts).join(" ")}`] : [];
}

function openingOf(parts: readonly Part[]): string[] {
  const prose = (roles: Role[]): string[] | undefined =>
    parts
      .filter(({ role }) => roles.includes(role))
      .flatMap(({ section }) => statementsOf(section.blocks.filter(({ kind }) => kind === "text")))[0]?.sentences;
  const title = parts.map(({ section }) => plain(section.title)).find(Boolean);
  return (
    prose(["purpose"]) ??
    prose(["other", "method", "applies"]) ??
    (title ? [title] : firstSentences(statementsOf(parts[0]!.section.blocks)).slice(0, 1))
  );
}

/**
 * Makes the three shorter views by choosing and cutting the document's own sentences. Only the field names are ours,
 * and a field that the document says nothing about is left out.
 */
export function extractViews(describedAs: string, body: string): MadeTexts {
  const parts = partsOf(outlineOf(body));
  const stated = keptSentences(plain(describedAs));
  const statements = parts.map(({ role, section }) => ({ role, list: statementsOf(section.blocks) }));
  const procedure = procedureOf(parts);
  const sources: Sources = {
    description: stated.length > 0 ? stated : openingOf(parts),
    steps: procedure.steps,
    said: (...roles) =>
      roles.flatMap((wanted) => statements.flatMap(({ role, list }) => (role === wanted ? list : []))),
  };
  const [lead = ""] = sources.description;
  const hint = lead && stopped(shortened(withoutSubject(lead), HINT_LENGTH));
  const needs = firstSentences(sources.said("needs"));
  const expected = expectation(sources);
  const steps = sources.steps.flatMap(stepLines);
  const gists = sources.steps.map(gistOf).filter(Boolean).join(" → ");
  const commands = (shown: string): string[] =>
    field("Commands", [unshownCommands(sources.said("actions"), shown).join(", ")]);
  const isRepeated = expected.some((sentence) => steps.some((line) => line.includes(sentence.slice(0, -1))));
  return {
    summary: within(SUMMARY_LENGTH, plain(describedAs) ? [plain(describedAs)] : sources.description).join(" "),
    hint,
    compressed: [
      ...field("Applies", applicability(sources)),
      ...field("Needs", needs),
      ...field("Actions", [gists && stopped(`${procedure.lead} ${gists}`.trim())]),
      ...commands(gists),
      ...field("Expected", expected),
      ...field("Risks", risks(sources)),
    ].join("\n"),
    workflow: [
      ...field("Before", needs),
      ...(procedure.lead ? [procedure.lead] : []),
      ...(steps.length > 0 ? steps : [`1. ${hint}`]),
      ...commands(steps.join(" ")),
      ...field("Result", isRepeated ? [] : expected),
    ].join("\n"),
  };
}
