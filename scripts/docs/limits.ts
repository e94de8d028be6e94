import { MAX_JSON_BYTES } from "@/app/request";
import { MAX_BYTES } from "@/lib/actions/upload/one-file";
import { MAX_ZIP_ENTRIES } from "@/lib/import/files/zip";
import { MAX_SKILL_CHARS } from "@/lib/import/formats/cards/skill-folder";
import { MAX_OWN_BEHAVIOURS } from "@/lib/import/labels/behaviour-options";
import { MAX_YAML_CHARS } from "@/lib/import/labels/config";
import * as logs from "@/lib/import/limits";
import { MAX_JOBS } from "@/lib/runner/jobs";
import { MAX_CAUSES } from "@/lib/study/codebook";
import { MAX_LENGTH } from "@/lib/study/experiment-name";
import { MAX_FACTOR_VALUES, MAX_FIELDS } from "@/lib/study/field";
import { MAX_BULK_EPISODES, MAX_NOTES_IMPORTED } from "@/lib/study/note";
import { MAX_NOTE_LENGTH, MAX_TAGS } from "@/lib/study/note-schemas";
import { MAX_SAVED_OUTPUTS } from "@/lib/study/saved-output";
import { MAX_COLUMNS } from "@/lib/study/task-list";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from "@/lib/study/upload";
import { MOST_CATEGORIES } from "@/lib/tables/paper/category-grid";
import { MAX_PAIRS } from "@/lib/trajectory/align";
import { MOST_OF_A_KIND } from "@/lib/trajectory/behaviours";
import { MAX_ROWS } from "@/lib/views/figures/case-study";
import { MAX_QUERY_LENGTH } from "@/lib/views/tasks/options";
import { table } from "./markdown";

const GB = 1024 ** 3;
const size = (bytes: number): string => (bytes >= GB ? `${bytes / GB} GB` : logs.inMegabytes(bytes));

const LIMITS: [what: string, ...limits: (string | number)[]][] = [
  ["A line, row or context file; an episode's parts, rows of steps or session", size(logs.MAX_RECORD_CHARS)],
  ["A harness's file, a table to join, a workbook or a Parquet row group, unpacked", size(logs.MAX_DOCUMENT_CHARS)],
  ["Cells in a workbook or row group", logs.MAX_CELLS],
  ["A gzipped file, an `.eval` log or an upload's zips, unpacked", size(logs.MAX_UNPACKED_BYTES)],
  ["Entries in a zip", MAX_ZIP_ENTRIES],
  ["An upload of logs; its files", size(MAX_UPLOAD_BYTES), MAX_UPLOAD_FILES],
  ["An upload of predictions or notes; any other request body", size(MAX_BYTES), size(MAX_JSON_BYTES)],
  ["A YAML file; a skill's document", size(MAX_YAML_CHARS), size(MAX_SKILL_CHARS)],
  ["Levels of JSON", logs.MAX_NESTING],
  ["Characters in an experiment's name; a label; a task id", MAX_LENGTH, logs.MAX_LABEL_CHARS, logs.MAX_ID_CHARS],
  ["Kept fields of a log or an experiment; values of a factor", MAX_FIELDS, MAX_FACTOR_VALUES],
  ["Characters in a search; in a note; a note's tags", MAX_QUERY_LENGTH, MAX_NOTE_LENGTH, MAX_TAGS],
  ["Episodes tagged at once; rows in a file of notes", MAX_BULK_EPISODES, MAX_NOTES_IMPORTED],
  ["Causes in a codebook, besides `other`", MAX_CAUSES],
  ["Behaviours of one kind in a trajectory; of your own", MOST_OF_A_KIND, MAX_OWN_BEHAVIOURS],
  ["Pairs of steps in two runs to align", MAX_PAIRS],
  ["Columns in Compare; rows in a trajectory figure", MAX_COLUMNS, MAX_ROWS],
  ["Saved figures and tables; categories in a table", MAX_SAVED_OUTPUTS, MOST_CATEGORIES],
  ["Calls in a plan", MAX_JOBS],
];

export function limitReference(): string {
  const rows = LIMITS.map(([what, ...limits]) => [what, limits.map((each) => each.toLocaleString("en-US")).join("; ")]);
  return table(["What", "Limit"], rows);
}
