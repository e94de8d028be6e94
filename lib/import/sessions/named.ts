// The episode format's `trajectory_file`.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Episode } from "@/lib/study/episode";
import { messageOf } from "@/lib/system/errors";
import { fileInside } from "../files/inside";
import { isFolder, isInside } from "../files/walk";
import { readText } from "../values";
import { failureOfSession } from "./ending";
import { readSessions, type Session, type SessionError } from "./read";

/** Where a folder of sessions keeps a task's. The first two are SWE-agent's layouts. */
const placesOf = (task: string): string[] => [`${task}.traj`, `${task}/${task}.traj`, `${task}.jsonl`];

async function sessionNamed(folder: string, given: string, task: string, references: Set<string>): Promise<Session> {
  // A file that is not there yet is noted too, so that the next import sees it come.
  const noted = (name: string): string => {
    if (isInside(folder, path.resolve(folder, name))) references.add(name);
    return path.resolve(folder, name);
  };
  const real = (name: string): string => fileInside(folder, name, "trajectory_file");
  let name = given.replaceAll("\\", "/");
  if (isFolder(path.resolve(folder, name)) && real(name)) {
    const found = placesOf(task)
      .map((place) => path.join(name, place))
      .find((place) => existsSync(noted(place)));
    if (!found) throw new Error(`trajectory_file "${given}" is a folder without ${task}.traj or ${task}.jsonl`);
    name = found;
  }
  noted(name);
  // Claude Code keeps its subagents' sessions, whose tokens count, in a folder named after the main one.
  const below = path.join(name.replace(/\.jsonl$/, ""), "subagents");
  const others = isFolder(path.resolve(folder, below)) ? readdirSync(real(below)).sort() : [];
  const subagents = others.map((each) => path.join(below, each));
  subagents.forEach(noted);

  const names = [name, ...subagents.filter((each) => each.endsWith(".jsonl"))];
  names.forEach(real);
  const session = await readSessions(names.map((each) => path.resolve(folder, each))).catch((error: SessionError) => {
    throw new Error(`trajectory_file "${path.relative(folder, error.file)}" cannot be read: ${error.message}`);
  });
  if (!session) throw new Error(`trajectory_file "${name}" is no session of Codex, Claude Code or SWE-agent`);
  return session;
}

/** What the record itself says stands, except a 0 for tokens that the session counted. */
function fill(episode: Episode, session: Session): void {
  const { costs } = episode;
  const { steps, usage } = session;
  if (steps.length > 0) {
    episode.trajectory ??= steps;
    costs.steps ??= steps.length;
  }
  episode.task ??= readText(session.prompt);
  episode.output ??= readText(session.output);
  costs.input_tokens ||= usage.input ?? costs.input_tokens;
  costs.output_tokens ||= usage.output ?? costs.output_tokens;
  costs.cost_usd ??= usage.cost;
  if (episode.error !== null || episode.errorKind !== null) return;
  const { error, error_kind: kind } = failureOfSession({ ...session, silent: session.silent && !costs.output_tokens });
  episode.error = readText(error);
  episode.errorKind = kind ?? null;
}

/** Adds to an episode what the session that it names knows. The files that this depends on are added to `references`. */
export async function addSession(
  episode: Episode,
  { folder, name }: { folder: string; name: string },
  references: Set<string>,
  warn: (message: string) => void,
): Promise<void> {
  try {
    fill(episode, await sessionNamed(folder, name, episode.taskId, references));
  } catch (error) {
    warn(`${messageOf(error)}; the episode is kept without it`);
  }
}
