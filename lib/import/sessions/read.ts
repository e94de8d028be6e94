import { systemCodeOf } from "@/lib/system/errors";
import { isObject } from "@/lib/trajectory/from-json";
import { causeOf, parseJson } from "../files/json";
import { linesOf, valuesOf, type Piece } from "../files/json-pieces";
import { peek, textChunks } from "../files/text";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";
import { claudeCodeReader } from "./claude-code";
import { codexReader } from "./codex";
import { codexExecReader } from "./codex-exec";
import { sweAgentReader } from "./swe-agent";
import { Transcript, type RecordReader, type Session } from "./transcript";

export type { Session };

const READERS = [codexReader, codexExecReader, claudeCodeReader, sweAgentReader];
/** A session may open with warnings, summaries and snapshots of files. */
const RECORDS_SAMPLED = 1000;

/** A session that cannot be read. Its message names the line, and not the file. */
export class SessionError extends Error {
  constructor(
    readonly file: string,
    cause: unknown,
  ) {
    super(systemCodeOf(cause) ?? causeOf(cause));
  }
}

/** Reads one file's records with the reader that first knows one of them. */
class Records {
  reader: RecordReader | undefined;
  /** The first record that is damaged. */
  fault: string | undefined;
  private readonly readers: RecordReader[];

  constructor(private readonly transcript: Transcript) {
    this.readers = READERS.map((start) => start(transcript));
  }

  take({ text, line, unfinished }: Piece): void {
    if (text === null) {
      throw new Error(`line ${line}: the record is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
    }
    const trimmed = text.trim();
    // An agent's warnings are often saved between its records.
    if (!trimmed.startsWith("{")) return;
    let record: unknown;
    try {
      record = parseJson(trimmed);
    } catch (error) {
      // An agent that is stopped leaves half a line.
      if (unfinished && this.reader) this.transcript.cutShort = true;
      else this.fault ??= `line ${line}: ${causeOf(error)}`;
    }
    if (!isObject(record)) return;
    try {
      if (this.reader) this.reader(record);
      else this.reader = this.readers.find((reader) => reader(record));
    } catch (error) {
      throw new Error(`line ${line}: ${causeOf(error)}`);
    }
  }
}

async function readInto(transcript: Transcript, file: string): Promise<boolean> {
  const [head, chunks] = await peek(textChunks(file));
  const records = new Records(transcript);
  let count = 0;
  for await (const pieces of /^\s*(?:\[\s*\{|\{[ \t]*[\r\n])/.test(head) ? valuesOf(chunks) : linesOf(chunks)) {
    for (const piece of pieces) {
      records.take(piece);
      if (records.fault && (records.reader || /\.traj(?:\.gz)?$/i.test(file))) throw new Error(records.fault);
      if (!records.reader && ++count > RECORDS_SAMPLED) return false;
    }
  }
  return records.reader !== undefined;
}

/**
 * One episode's session from all of its files, such as a main agent's and its subagents'. Null when none is a session.
 * A damaged one throws a `SessionError`, since a part of it would give wrong counts of steps and tokens. What an earlier
 * call with the same `seen` has read is left out.
 */
export async function readSessions(files: readonly string[], seen?: Set<string>): Promise<Session | null> {
  const transcript = new Transcript(seen);
  let found = false;
  for (const file of files) {
    const isSession = await readInto(transcript, file).catch((error: unknown) => {
      throw new SessionError(file, error);
    });
    found ||= isSession;
  }
  return found ? transcript.toSession() : null;
}

/** What one line of an agent's output says by itself. */
export function sessionInLine(text: string): Session | null {
  const transcript = new Transcript();
  const records = new Records(transcript);
  records.take({ text, line: 1, unfinished: false });
  return records.reader ? transcript.toSession() : null;
}
