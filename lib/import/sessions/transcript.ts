// What the readers of agents' sessions fill, a record at a time.
import type { Step } from "@/lib/study/episode";
import type { ErrorKind } from "@/lib/study/error-kinds";
import { withoutMedia } from "@/lib/trajectory/from-media";
import { addTurn, finalAnswer, stepsFromTurns, type Turn } from "@/lib/trajectory/from-turns";
import { counted, total, type Usage } from "../formats/harness-log";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";

/** What one agent did at one task. Null means unknown. */
export interface Session {
  steps: Step[];
  prompt: string | null;
  model: string | null;
  /** Subagents' tokens count, though their steps are left out. */
  usage: Usage;
  /** The final answer. */
  output: string | null;
  /** The error with which the agent's program says that it ended. */
  error: string | null;
  /** Where the program says more than the error's text does. */
  errorKind: ErrorKind | null;
  /** The agent was prompted, and the model never replied. */
  silent: boolean;
  /** The skills that the agent's instructions listed, and the text of that list. */
  offered: { names: string[]; text?: string } | null;
}

/** What a turn or an id takes beside its text, so that countless empty ones reach the limit too. */
const ENTRY_CHARS = 100;

const charsOf = (turn: Turn): number =>
  turn.kind === "agent"
    ? turn.calls.reduce((sum, { step }) => sum + step.action.length, turn.text.length + (turn.reasoning?.length ?? 0))
    : turn.text.length;

/** One conversation in one file: the main agent's, or a subagent's. */
export class Thread {
  private readonly turns: Turn[] = [];
  /** For a format whose one record holds steps and not turns. */
  private given: Step[] | undefined;
  started: string | null = null;
  prompt: string | null = null;
  model: string | null = null;
  output: string | null = null;
  /** Undefined while nothing says how the thread ended. */
  error: string | null | undefined;
  errorKind: ErrorKind | null = null;
  offered: Session["offered"] = null;
  prompted = false;
  replied = false;

  constructor(
    readonly isSubagent: boolean,
    private readonly spend: (chars: number) => void,
  ) {}

  addSteps(steps: Step[]): void {
    this.given = steps;
    this.replied = steps.length > 0;
  }

  steps(): Step[] {
    // These agents act through tools, so an "Action:" in a reply is only words.
    return this.given ?? stepsFromTurns(this.turns, () => null);
  }

  add(given: Turn): void {
    const turn = given.kind === "agent" ? given : { ...given, text: withoutMedia(given.text) };
    this.spend(charsOf(turn));
    addTurn(this.turns, turn);
    if (turn.kind === "user") this.prompted = true;
    if (turn.kind !== "agent") return;
    this.replied = true;
    this.output = finalAnswer([turn]);
  }
}

/** Takes one record of a file, and says whether it was in this reader's format. */
export type RecordReader = (record: Record<string, unknown>) => boolean;

export class Transcript {
  /** Model calls by an id of theirs, so that one that is logged twice counts once. */
  readonly calls = new Map<string, Omit<Usage, "cost">>();
  /** The program's own totals, which may cover calls that it did not log. */
  totals: Usage | null = null;
  /** A file ends in the middle of a record. */
  cutShort = false;
  private readonly threads: Thread[] = [];
  private readonly ids = new Set<string>();
  private chars = 0;

  /** A resumed session repeats its history: `earlier` holds the ids of what has been read before. */
  constructor(private readonly earlier?: Set<string>) {}

  private readonly spend = (chars: number): void => {
    this.chars += chars + ENTRY_CHARS;
    if (this.chars > MAX_RECORD_CHARS) {
      throw new Error(`its steps are past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
    }
  };

  thread(isSubagent = false): Thread {
    this.threads.push(new Thread(isSubagent, this.spend));
    return this.threads.at(-1)!;
  }

  isNew(id: string): boolean {
    if (this.ids.has(id) || this.earlier?.has(id)) return false;
    this.spend(id.length);
    this.ids.add(id);
    return true;
  }

  private usage(): Usage {
    const calls = [...this.calls.values()];
    const larger = (name: "input" | "output" | "cached"): number | null => {
      const known = [total(calls.map((call) => call[name])), this.totals?.[name] ?? null].filter((n) => n !== null);
      return known.length > 0 ? Math.max(...known) : null;
    };
    const input = counted(larger("input"));
    return {
      input,
      output: counted(larger("output")),
      cached: input === null ? null : larger("cached"),
      cost: counted(this.totals?.cost),
    };
  }

  toSession(): Session {
    for (const id of this.ids) this.earlier?.add(id);
    const main = this.threads.filter((thread) => !thread.isSubagent);
    // A subagent's file by itself is that subagent's session.
    const threads = (main.length > 0 ? main : this.threads).toSorted((left, right) =>
      left.started && right.started ? left.started.localeCompare(right.started) : 0,
    );
    const first = <Key extends "prompt" | "model" | "offered">(key: Key): Thread[Key] | null =>
      threads.find((thread) => thread[key] !== null)?.[key] ?? null;
    const usage = this.usage();
    const { error = null, errorKind = null } = threads.findLast((thread) => thread.error !== undefined) ?? {};
    const prompted = error !== null || threads.some((thread) => thread.prompted);
    return {
      steps: threads.flatMap((thread) => thread.steps()),
      prompt: withoutMedia(first("prompt")?.trim() ?? "") || null,
      model: first("model"),
      usage,
      output: threads.findLast((thread) => thread.replied || thread.output !== null)?.output ?? null,
      error,
      errorKind: error === null ? null : errorKind,
      silent: prompted && !this.cutShort && !usage.output && !this.threads.some((thread) => thread.replied),
      offered: first("offered"),
    };
  }
}
