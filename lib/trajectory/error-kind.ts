import type { Step } from "@/lib/study/episode";
import { cut, shorten } from "./cut";

const CHARACTERS_READ = 1000;
const LONGEST = 70;
const EXCEPTION = /^(?:\w+\.)*([A-Z]\w*(?:Error|Exception))\b/gm;
const SYSTEM_ERROR =
  /: command not found(?<=([\w.-]{1,30}): command not found)|No such file or directory|Permission denied/;
const EXIT_CODE = /^exit code:? \d+/i;
const COMPLAINT = /error|invalid|fail|cannot|unable/i;
const FRAMING = /<\/?tool_use_error>|^new terminal output:|^```\w*/gim;
// What differs from task to task: quotations, paths, `shelf 3` and anything with a digit.
const PARTICULAR = /(?<!\w)(?:'[^]*?'|"[^]*?"|`[^]*?`)(?!\w)|\b[a-z]+ \d+\b|[^\s:]*[\d/_@][^\s:,]*/g;

function template(message: string): string {
  const general = message.replace(PARTICULAR, (found) => (/[.!?]$/.test(found) ? "…." : "…"));
  const sentence = general.split(/[.!?](?:\s|$)|\n/, 1)[0]!.replace(/…(?:[\s,]*…)+/g, "…");
  return shorten(sentence.trim(), LONGEST);
}

/** What a rejected step was told, without its particulars: `KeyError`, or `Could not take the … from the …`. */
export function errorKindOf({ observation = "" }: Step): string | null {
  const [opening, closing] = [cut(observation, CHARACTERS_READ), observation.slice(-CHARACTERS_READ)];
  const exception = [...closing.matchAll(EXCEPTION)].at(-1)?.[1];
  if (exception !== undefined) return exception;
  const [known, program = ""] = SYSTEM_ERROR.exec(`${opening}\n${closing}`) ?? [];
  if (known !== undefined) return program + known;
  const text = opening.replace(FRAMING, "").trim();
  const exit = EXIT_CODE.exec(text)?.[0];
  const message = exit === undefined ? text : text.split("\n").find((line) => COMPLAINT.test(line));
  const kind = template(message ?? "");
  return /\p{L}/u.test(kind) ? kind : (exit ?? null);
}
