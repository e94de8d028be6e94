import type { Experiment } from "@/lib/db/experiments";
import { signOf } from "@/lib/study/metric";
import { counted } from "@/lib/text/format";
import { cluesOf, type StepClue } from "@/lib/trajectory/clues";
import { findCopies, type Copy } from "@/lib/trajectory/copies";
import type { Run } from "@/lib/trajectory/diff";
import { quote, withoutFrames } from "@/lib/trajectory/divergence";
import { cached } from "../experiment/cache";
import type { NamedEpisode } from "./alignment";
import { compareChecks, describeChecks, type ComparedChecks } from "./checks";
import { readableContext } from "./episode-cards";
import type { ShownExtras } from "./extras";
import type { StepPlace } from "./sought";

/** One sentence on something that the log shows. */
export interface Clue {
  kind: StepClue["kind"] | "error" | "checks" | "copy" | "divergence";
  text: string;
  at: StepPlace | null;
}

export interface RunCopy extends Copy {
  run: number;
}

/** How episodes of a task differ. The page, `diff` and the report all show this. */
export interface Explanation {
  outcomes: string;
  /** The most telling first. */
  clues: Clue[];
  /** The episode that another beats, or else the last. */
  worst: number;
  checks: ComparedChecks;
  copies: RunCopy[];
}

interface Evidence {
  task: string;
  episodes: readonly NamedEpisode[];
  /** With their texts whole. */
  runs: readonly (Run & { episode: number })[];
  extras: readonly Pick<ShownExtras, "checks">[];
}

const ERROR_LENGTH = 240;

function copiesOf(experiment: Experiment, { task, episodes, runs }: Evidence): Promise<RunCopy[]> {
  if (episodes.length < 2 || runs.length === 0) return Promise.resolve([]);
  return cached(experiment, ["copies", ...episodes.map(({ key }) => key)], async () => {
    const readings = await Promise.all(
      episodes.map(async ({ contextId }, index) => ({
        context: await readableContext(experiment, contextId),
        steps: runs.find(({ episode }) => episode === index)?.steps ?? [],
      })),
    );
    return runs.flatMap(({ episode }, run) =>
      findCopies(readings[episode]!, readings.toSpliced(episode, 1), task).map((copy) => ({ ...copy, run })),
    );
  });
}

function describeCopies([first, ...later]: readonly RunCopy[], name: string): Clue[] {
  if (!first) return [];
  const { run, step, field, words, adapted, passage, title } = first;
  const source = `skill text that only it saw${title === null ? "" : ` (${title})`}`;
  const original = passage.find(({ marked }) => marked)!.text;
  const told = quote(words) + (adapted ? `, where the text has ${quote(original)}` : "");
  const more = later.length > 0 ? ` It repeats more of that text in ${counted(later.length, "later step")}.` : "";
  return [
    {
      kind: "copy",
      text: `At step ${step}, the ${field} of ${name} repeats ${source}: ${told}.${more}`,
      at: { run, step },
    },
  ];
}

function describeError({ name, error }: NamedEpisode): Clue[] {
  return error
    ? [{ kind: "error", text: `${name} ended with the error ${quote(withoutFrames(error), ERROR_LENGTH)}.`, at: null }]
    : [];
}

export async function explain(experiment: Experiment, evidence: Evidence): Promise<Omit<Explanation, "outcomes">> {
  const { episodes, runs, extras } = evidence;
  const names = episodes.map(({ name }) => name);
  const merits = episodes.map(({ reward, metric }) => (reward === null ? NaN : reward * signOf(metric)));
  const scored = merits.filter((merit) => !Number.isNaN(merit));
  const worse = merits.map((merit) => merit < Math.max(...scored));
  const worst = worse.includes(true) ? merits.indexOf(Math.min(...scored)) : episodes.length - 1;

  const checks = compareChecks(extras.map((each) => each.checks));
  const copies = await copiesOf(experiment, evidence);
  const copied = (ofWorse: boolean): Clue[] =>
    runs.flatMap(({ episode }, run) =>
      worse[episode] === ofWorse
        ? describeCopies(
            copies.filter((copy) => copy.run === run),
            names[episode]!,
          )
        : [],
    );
  const clues: Clue[] = [
    ...(episodes.length > 1 ? episodes.flatMap(describeError) : []),
    ...describeChecks(checks, names, worse[1] ? 1 : 0).map((text): Clue => ({ kind: "checks", text, at: null })),
    ...copied(true),
    ...cluesOf(
      runs.map((run) => ({
        ...run,
        name: names[run.episode]!,
        worse: worse[run.episode]!,
        stoppedByLimit: episodes[run.episode]!.stoppedByLimit,
      })),
    ),
    ...copied(false),
  ];
  const isGraded = extras.some((each) => each.checks.length > 0);
  if (clues.length === 0 && !isGraded && worse[worst] && episodes[worst]!.metric.kind === "reward") {
    const text = `The log has no checks, so it does not say what the grader found wrong with ${names[worst]}.`;
    clues.push({ kind: "checks", text, at: null });
  }
  // A quotation that ends its sentence needs no second full stop.
  return {
    clues: clues.map((clue) => ({ ...clue, text: clue.text.replace(/(?<=[.!?]”)\.(?= |$)/g, "") })),
    worst,
    checks,
    copies,
  };
}
