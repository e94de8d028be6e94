import type { Step } from "@/lib/study/episode";

const SHELL_TOOL = /bash|shell|terminal|exec|command/i;
const CHARACTERS_READ = 2000;
const COMMAND_ARGUMENT = /\b(?:command|cmd|keystrokes)=(?:\["[\w/]*sh","-l?c",)?("?)/;
const QUOTED = /'[^']*(?:'|$)|"[^"]*(?:"|$)/g;
const PREAMBLE = /^(?:\w+=\S*|sudo|time|env|nohup|do|then|else|timeout|\d+[smh]?|[({!]+)$/;
const SAYS_NOTHING = new Set(["cd", "echo", "printf", "true", "set", "export", "for", "while", "if", "fi", "done"]);
const HAS_SUBCOMMANDS = /^(?:git|gh|pip3?|uv|npm|npx|pnpm|yarn|apt|apt-get|conda|cargo|go|docker|kubectl|gcloud)$/;
const PROGRAM = /^[a-z][\w.+-]{0,40}$/;

function commandOf({ action, tool = "" }: Step): string {
  const given = action.slice(tool.length, CHARACTERS_READ).trim();
  const named = COMMAND_ARGUMENT.exec(given);
  if (!named) return /^[a-z_]+=/.test(given) ? "" : given;
  const rest = given.slice(named.index + named[0].length);
  return rest.split(named[1] ? /"(?:\]|$| [a-z_]+=)/ : " ", 1)[0]!;
}

/** The programs that a call of a shell runs, in order, such as `python3` and `git commit`. Scripts are not read. */
export function programsOf(step: Step): string[] {
  if (step.tool === undefined || !SHELL_TOOL.test(step.tool)) return [];
  const commands = commandOf(step).split("<<", 1)[0]!.replace(QUOTED, "''").replaceAll("\\\n", " ");
  return commands.split(/&&|[|;\n]/).flatMap((command) => {
    const words = command.trim().split(/\s+/);
    const at = words.findIndex((word) => !PREAMBLE.test(word));
    const [program, next = ""] = [words[at]?.split("/").at(-1) ?? "", words[at + 1]];
    if (!PROGRAM.test(program) || SAYS_NOTHING.has(program)) return [];
    return HAS_SUBCOMMANDS.test(program) && PROGRAM.test(next) ? `${program} ${next}` : program;
  });
}
