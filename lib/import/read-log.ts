import path from "node:path";
import { crc32 } from "node:zlib";
import { masked } from "@/lib/secrets/mask";
import { maskNames } from "@/lib/secrets/names";
import { normaliseInterface } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import type { Problem } from "@/lib/study/problem";
import type { NewEpisode } from "@/lib/study/stored-study";
import { getOrSet } from "@/lib/system/collections";
import { digest, numberDigest } from "@/lib/system/digest";
import { isUserError, messageOf, systemCodeOf } from "@/lib/system/errors";
import { briefUtf8 } from "@/lib/system/utf8";
import type { Contexts } from "./contexts";
import { FieldKeeper } from "./field-keeper";
import { FieldPaths } from "./field-paths";
import { headOf } from "./files/head";
import { isInside } from "./files/walk";
import type { Candidate, Importer, RawRecord } from "./formats/importer";
import type { FileRules } from "./labels/labelling";
import { describeUnread, transcriptIn, type Transcript } from "./propose/transcripts";
import { addSession } from "./sessions/named";
import { Tally } from "./tally";
import { ruled, toEpisode } from "./to-episode";

export type ReadEpisode = NewEpisode & { kind: "episode" };

export type ReadEntry = ReadEpisode | { kind: "problem"; problem: Problem } | { kind: "waiting" };

/** What all the logs of one import share. */
export interface ReadContext {
  contexts: Contexts;
  /** A path as it is stored, which for an upload is not where the file lies. */
  originOf(path: string): string;
  /** For each format, the paths that `--map` could name. */
  fields: Map<string, FieldPaths>;
  /** For each path that `--map` names, whether any record has had it. */
  mapped: Map<string, boolean>;
  /** By spelling, what `hiddenInterface` gave. */
  interfaces: Map<string, Promise<string | null>>;
}

/** An interface is stored in lower case, in which some secrets are no longer recognised. Those are masked now. */
async function hiddenInterface(spelled: string): Promise<string | null> {
  const shown = (await maskNames([spelled])).get(spelled);
  if (shown === undefined) return null;
  const [now, later] = [await masked(spelled), await masked(spelled.toLowerCase())];
  return now.toLowerCase() === later ? null : normaliseInterface(shown);
}

const OUR_KEY = /^[\da-f]{16}(?:-\d+)?$/;

/** Records are only compared as parts of whole runs, or of one task, so a checksum and a length tell them apart. */
function contentOf({ id, text, native, fields }: RawRecord, more: string): number {
  if (id !== undefined) return -numberDigest(id);
  // A harness keeps the rest of an episode in other files.
  const { trajectory, output, steps, input_tokens, duration_s } = fields ?? {};
  const rest = fields && [(trajectory as unknown[] | undefined)?.at?.(-1), output, steps, input_tokens, duration_s];
  const logged = text ?? JSON.stringify([native, rest]);
  return (logged.length % 2 ** 20) * 2 ** 32 + crc32(briefUtf8(logged), crc32(more));
}

/** Files count as in folders of the same name only when their own names agree too. */
function poolOf({ run }: RawRecord, candidate: Candidate, origin: string): string {
  return run.path === candidate.path ? origin.split(/[\\/]/).slice(-2).join("/") : run.name;
}

/**
 * A log's episodes, labelled and validated, with keys made from `seed`. The files that they name are
 * added to `references`.
 */
export async function* readLog(
  importer: Importer,
  candidate: Candidate,
  { rules, unmatched, shape }: FileRules,
  shared: ReadContext,
  references: Set<string>,
  seed: string,
): AsyncGenerator<ReadEntry> {
  const origin = shared.originOf(candidate.path);
  const folder = path.dirname(candidate.path);
  const problem = (severity: Problem["severity"], line: number | null, message: string, file = origin): ReadEntry => ({
    kind: "problem",
    problem: { severity, file, line, message },
  });
  // An export has its labels in it, wherever it is saved.
  if (unmatched && !/"(?:episode_hash|skillalign_record)":/.test(await headOf(candidate))) {
    return yield problem("error", null, `its path does not match ${unmatched.map((each) => `"${each}"`).join(" or ")}`);
  }
  const mapped = Object.values(rules).flatMap((rule) => (rule && "path" in rule ? [rule] : []));
  const keeper = new FieldKeeper(rules);
  const seen = new Tally();
  const asked = new Set(["trajectory", "messages", ...mapped.map((rule) => rule.path)].map(foldName));
  let unread: Transcript | undefined;

  /** The nth episode of a log with the same task and labels of its own is the same episode on every import. */
  function keyOf(identity: string): string {
    const key = digest(seed + identity).slice(0, 16);
    const earlier = seen.add(parseInt(key.slice(0, 13), 16));
    return earlier === 0 ? key : `${key}-${earlier}`;
  }

  async function toEntry(record: RawRecord, warn: (message: string) => void): Promise<ReadEpisode> {
    const { episode, inferred, spelled, contextFile, trajectoryFile, identity, key, hash } = toEpisode(
      record,
      rules,
      warn,
      keeper,
    );
    if (spelled !== episode.condition.interface) {
      const hidden = await getOrSet(shared.interfaces, spelled, () => hiddenInterface(spelled));
      if (hidden !== null) episode.condition = { ...episode.condition, interface: hidden };
    }
    if (trajectoryFile !== null) await addSession(episode, { folder, name: trajectoryFile }, references, warn);
    if (!unread && !record.fields && episode.trajectory === null) {
      unread = transcriptIn(record.native, ({ path }) => asked.has(foldName(path)));
      if (unread) warn(describeUnread(unread));
    }
    let context = episode.context === null ? null : shared.contexts.ofText(episode.context);
    if (context === null && contextFile !== null) {
      if (isInside(folder, path.resolve(folder, contextFile))) references.add(contextFile);
      context = await shared.contexts.ofFile(folder, contextFile).catch((error: unknown) => {
        warn(`${messageOf(error)}; the episode is kept without it`);
        return null;
      });
    }
    episode.context = context?.text || null;
    if (context) episode.costs.context_tokens ??= await shared.contexts.tokensOf(context);
    // Equal records may name files that differ.
    const named =
      (contextFile === null ? "" : (context?.hash ?? "")) +
      (trajectoryFile === null ? "" : JSON.stringify(episode.trajectory));
    return {
      kind: "episode",
      episode,
      key: key ?? keyOf(identity),
      content: hash ?? contentOf(record, episode.taskId + named),
      exported: hash !== null || OUR_KEY.test(key ?? ""),
      line: record.line,
      run: {
        path: shared.originOf(record.run.path),
        name: record.run.name,
        pool: inferred ? poolOf(record, candidate, origin) : null,
      },
      contextHash: context?.hash ?? null,
      attempt: record.attempt && { ...record.attempt, group: shared.originOf(record.attempt.group) },
    };
  }

  try {
    for await (const found of importer.read(candidate)) {
      const entry = found.kind === "record" && shape?.joiner ? shape.joiner.add(found, rules) : found;
      if (entry.kind === "waiting") yield entry;
      else if (entry.kind === "problem") {
        yield problem(entry.severity, entry.line, entry.message, entry.file && shared.originOf(entry.file));
      } else {
        getOrSet(shared.fields, importer.format, () => new FieldPaths()).add(entry.native);
        for (const rule of mapped) {
          if (!shared.mapped.get(rule.path)) shared.mapped.set(rule.path, ruled(rule, entry) !== undefined);
        }
        const warnings: string[] = [];
        let result: ReadEntry;
        try {
          result = await toEntry(entry, (message) => warnings.push(message));
        } catch (error) {
          result = problem("error", entry.line, messageOf(error));
        }
        if (result.kind === "episode") for (const message of warnings) yield problem("warning", entry.line, message);
        yield result;
      }
    }
  } catch (error) {
    // A table that cannot be joined is a fault of the options, and not of this log.
    if (shape?.joiner && isUserError(error)) throw error;
    const code = systemCodeOf(error);
    yield problem("error", null, `cannot be read${code ? ` (${code})` : `: ${messageOf(error)}`}`);
  }
}
