// What the names of files and folders say about whether two runs are one, repeats of each other, or different.
import { isStandard, normaliseInterface } from "./interfaces";
import { UPLOAD_PREFIX } from "./upload";

const EXTENSION = /\.(?:jsonl?|ndjson|[ct]sv|txt|eval|xlsx|parquet)(?:\.gz)?$/;
const COPY_MARK =
  /^(?:copy of |backup[ _-])|[ _.-]*\(\d+\)$|[ _.-]+(?:copy|backup|bak|bkp|old|orig|original)(?:[ _.-]*\d[\d_.t-]*)?$/;
const BACKUP = /^backup[ _-]|[ _.-](?:backup|bak|bkp)(?![a-z])/;
const MODELS = "gpt|claude|opus|sonnet|haiku|gemini|gemma|llama|qwen|glm|mistral|deepseek|phi|grok|kimi|minimax";
const MODEL = new RegExp(`(?<![a-z])(?:${MODELS})(?![a-z])`);
const COUNTER = /(?<![a-z])(?:seed|rep|repeat|replicate|trial|epoch|sample|fold)[ _=-]*\d/;
const SKILLS_WORD = /^(?:with|no|without)[ _-]*skills?$/;

/** The names along a path, in lower case and without the file's extension. */
export function namesIn(origin: string): string[] {
  const path = origin.startsWith(UPLOAD_PREFIX) ? origin.slice(UPLOAD_PREFIX.length) : origin;
  return path.toLowerCase().replace(EXTENSION, "").split(/[\\/]/).filter(Boolean);
}

/** `hint.backup`, `hint (1)` and `Copy of hint` are `hint`. */
export function withoutCopyMarks(name: string): string {
  const plain = name.replace(COPY_MARK, "");
  return plain === name || plain === "" ? name : withoutCopyMarks(plain);
}

export const isBackup = (origin: string): boolean => BACKUP.test(namesIn(origin).at(-1) ?? "");

/** A run or a log, as far as it matters for telling a copy. */
export interface Named {
  /** `namesIn` its path, from the last to the first and without copy marks. */
  names: readonly string[];
  /** Whether it holds so much that no other run would hold the same by chance. */
  distinctive: boolean;
}

export function named(origin: string, distinctive: boolean): Named {
  return { names: namesIn(origin).map(withoutCopyMarks).reverse(), distinctive };
}

const numberedApart = (left: string, right = left): boolean =>
  left !== right && left.replace(/\d+/g, "0") === right.replace(/\d+/g, "0");
export const isInterface = (name: string): boolean => SKILLS_WORD.test(name) || isStandard(name);

/** As `seed1/hint` and `seed2/hint` are, and for bare outcomes `gpt/hint` and `claude/hint`. */
export function areNamedApart(left: Named, right: Named): boolean {
  return left.names.some((name, at) => {
    const other = right.names[at] ?? name;
    if (name === other) return false;
    return (
      (COUNTER.test(name) && numberedApart(name, other)) || (!left.distinctive && MODEL.test(name) && MODEL.test(other))
    );
  });
}

/** The values that `--set` and patterns gave a log. */
export type Given = Readonly<Record<string, string>>;

/** Whether the user gave two logs different values of one label, as opposed to correcting it for the same files. */
export function areLabelledApart(
  left: Named & { given: Given | null },
  right: Named & { given: Given | null },
  together = false,
): boolean {
  const plain = (value: string): string => withoutCopyMarks(value.toLowerCase());
  const given = Object.entries(left.given ?? {});
  if (given.every(([name, value]) => plain(right.given?.[name] ?? value) === plain(value))) return false;
  // An upload's path is the end of the other's.
  const compared = left.names.slice(0, left.distinctive ? 2 : undefined);
  return together || compared.some((name, at) => name !== (right.names[at] ?? name));
}

/** Whether `left` is a copy, given that `right` holds its episodes. A few bare outcomes can be there by chance. */
export function areCopies(left: Named, right: Named): boolean {
  const nameInterfaces = left.names.slice(0, 2).some((name, at) => {
    const other = right.names[at] ?? "";
    return isInterface(name) && isInterface(other) && normaliseInterface(name) !== normaliseInterface(other);
  });
  if (nameInterfaces || areNamedApart(left, right)) return false;
  if (left.distinctive) return true;
  return left.names[0] === right.names[0] && !numberedApart(left.names[1] ?? "", right.names[1]);
}

/** The number in `gpt-5`, `qwen-7b` or `v2` names something, where the one in `run2` only counts. */
const NAMING_NUMBER = new RegExp(
  String.raw`^(?:${MODELS}|temp|temperature|topk|top|version|[kov]|skills?|size|lib|library|iter|iteration|ckpt|checkpoint|steps?|shots?|budget|lr)[ _.=-]?\d|\db$`,
);
/** Of a launch. A model's snapshot ends in a hyphen and a date alone. */
const LAUNCH_DATE = /[ _.]+\d{4}[_.-]?\d\d[_.-]?\d\d[\d_.:t-]*z?$|-\d{4}-?\d\d-?\d\d[_t-][\d_.:-]+z?$/;
const HASH = /(?<![a-z\d])(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{6,}(?:-[\da-f]{4,})*(?![a-z\d])/g;
const LAUNCH = /^(?:run|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)[ _.-]?\d/;

/** The words of one of `namesIn`, less the numbers, dates and ids that only count launches. */
export function wordsOf(name: string): string[] {
  return name
    .replace(HASH, "0")
    .split(/[ _.-]+(?=\p{L})/u)
    .map((word) => {
      if (NAMING_NUMBER.test(word)) return word.replace(LAUNCH_DATE, "");
      return LAUNCH.test(word) || COUNTER.test(word) ? "" : word.replace(/[ _.=(-]*\d(?:[\d_.:-]|t(?=\d))*[z)]?/g, "");
    })
    .filter(Boolean);
}

/** The same for paths that differ only by a number or a date. */
export function seriesOf(origin: string): string {
  return namesIn(origin).flatMap(wordsOf).join("/");
}
