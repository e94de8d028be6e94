// The `--join` that would give some transcripts their rewards.
import path from "node:path";
import { isInside } from "../files/walk";
import type { Source } from "./look";
import type { Reading } from "./readings";

export const MOST_TABLES = 50;

export const eachInOwnFolder = (files: readonly Source[]): boolean =>
  new Set(files.map((file) => path.dirname(file.path))).size === files.length;

/** Whether each table grades logs in its own folder: one log of many episodes, unless the table names conditions. */
function gradeTheirFolders(logs: Reading, table: Reading): boolean {
  if (table.files.length > MOST_TABLES) return false;
  const above = logs.files.map((log) => table.files.filter((file) => isInside(path.dirname(file.path), log.path)));
  const used = new Set(above.flat());
  if (above.some(({ length }) => length !== 1) || used.size < table.files.length) return false;
  return logs.files.length === used.size || logs.rows <= logs.files.length || "interface" in table.map;
}

/** Transcripts that have no reward, with a table, or one in each folder, that has one for their tasks. */
export function joined(logs: Reading, table: Reading): Reading[] {
  const [ours, theirs] = [logs.map.task_id, table.map.task_id];
  const fits =
    logs.hasTranscript && !logs.reward?.plain && table.reward?.plain && table.task === 3 && !table.hasTranscript;
  if (!fits || (ours && theirs && ours !== theirs)) return [];
  // A table that names no condition would give each of them the same rewards.
  const holdsRuns = logs.files.length > 1 && logs.rows > logs.files.length;
  const isAmbiguous = !table.hasInterface && (logs.hasInterface || holdsRuns);
  if (table.files.length > 1 ? !gradeTheirFolders(logs, table) : isAmbiguous) return [];
  // The table has to be a list of records, or be keyed by task. Logs with their own `task_id` need it under that name.
  if (![undefined, "{task_id}"].includes(table.shape.records) || (theirs && !ours && !logs.shape.pattern)) return [];
  const shape = { ...logs.shape, join: table.files.map((file) => file.path) };
  const { reward: _, ...map } = logs.map;
  return [
    {
      ...logs,
      shape,
      map: { ...table.map, ...map },
      reward: table.reward,
      task: 3,
      files: [...logs.files, ...table.files],
    },
  ];
}
