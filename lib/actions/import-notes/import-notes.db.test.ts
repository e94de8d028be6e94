import path from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import type { Experiment } from "@/lib/db/experiments";
import { addNotes, readNotes } from "@/lib/db/notes";
import { isNotesExport } from "@/lib/import/formats/notes/reader";
import { formatTable } from "@/lib/tables/formats";
import { hurtRecords, keyOf, noteOn } from "@/lib/testing/causes";
import { experimentWith, jsonLines, reopened, tempFolder } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { notesTable, notesView } from "@/lib/views/compare/notes";
import { editNote, removeNote } from "../notes";
import { importNotes } from "./import-notes";

type Row = Record<string, string>;
const SECRET = `sk-${"Zq81".repeat(8)}`;
const TEXTS = ["=SUM(A1)", "- two\r\nlines, “quoted”", "007", "true", "碗 café", `Used ${SECRET}`];
const fileOf = (body: string | Buffer, name = "notes.csv") => path.join(tempFolder({ [name]: body }), name);
const load = async (experiment: Experiment, body: string | Buffer, name?: string) =>
  importNotes(await reopened(experiment), fileOf(body, name), { name: "notes.csv", now: new Date(5e6) });
const written = async (experiment: Experiment) => (await readNotes(experiment)).map(({ id, ...note }) => note);
const rowsOf = (csv: string) => Papa.parse<Row>(csv.trim(), { header: true }).data;

async function exported(given: Experiment, format: "csv" | "json" = "csv") {
  const experiment = await reopened(given);
  return formatTable(await notesTable(experiment, await notesView(experiment)), format);
}

async function noted() {
  const experiment = await experimentWith(hurtRecords(6));
  for (const [at, text] of TEXTS.entries()) {
    await noteOn(experiment, `full t${at}`, {
      text,
      tags: ["loop", "-x"],
      step: at % 2 ? 2 : null,
      author: at ? "Zoë" : null,
    });
  }
  const label = {
    author: "judge",
    kind: "model-labelled",
    comparison: "reward against interface none",
    quote: "take bowl",
  } as const;
  const episodeKey = await keyOf(experiment, "full t0");
  await addNotes(experiment, [
    { ...label, episodeKey, step: 2, tags: ["slip"], text: "", createdAt: new Date(1e6).toISOString() },
  ]);
  return { experiment, csv: await exported(experiment), before: await written(experiment) };
}

const saved = (csv: string, change: (cell: string, name: string) => string, delimiter = ",") =>
  Papa.unparse(
    rowsOf(csv).map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, change(cell, name)]))),
    { delimiter },
  );
const asTyped = (cell: string, name: string) =>
  name === "created_at"
    ? "1/1/1970 0:00"
    : name === "step" && cell
      ? "2.0"
      : ({ "007": "7", true: "TRUE" }[cell] ?? cell.replace(/^'/, ""));

test.each<[string, (csv: string) => string | Buffer]>([
  ["as it is", (csv) => csv],
  ["with dates, numbers and formulas as a spreadsheet types them", (csv) => `\uFEFF${saved(csv, asTyped, ";")}`],
  ["in UTF-16 with tabs", (csv) => Buffer.from(`\uFEFF${saved(csv, (cell) => cell, "\t")}`, "utf16le")],
  ["in an encoding that lacks some letters", (csv) => Buffer.from(csv.replace(/[^\0-\xff]/g, "?"), "latin1")],
  [
    "read in the wrong encoding",
    (csv) =>
      csv.replace(/[éë]|碗|“|”/g, (letter) => ({ é: "Ã©", ë: "Ã«", 碗: "ç¢—", "“": "â€œ", "”": "â€\x9d" })[letter]!),
  ],
  ["with only its tags and their keys", (csv) => Papa.unparse(rowsOf(csv), { columns: ["tags", "note_key"] })],
  ["sorted, and twice over", (csv) => Papa.unparse([...rowsOf(csv).reverse(), ...rowsOf(csv)])],
  [
    "without the columns of keys and dates",
    (csv) => Papa.unparse(rowsOf(csv).map(({ note_key, episode_key, created_at, ...row }) => row)),
  ],
])("an export that comes back %s changes nothing", async (_, change) => {
  const { experiment, csv, before } = await noted();
  expect(await load(experiment, change(csv))).toMatchObject({ added: 0, updated: 0, problems: [] });
  expect(await written(experiment)).toEqual(before);
});

test.each(["csv", "json"] as const)("deleted notes come back from %s as they were, once", async (format) => {
  const { experiment, before } = await noted();
  const file = await exported(experiment, format);
  for (const { id } of await readNotes(experiment)) await removeNote(experiment, id);
  expect(await load(experiment, file, `notes.${format}`)).toMatchObject({ added: 7, problems: [] });
  expect(await load(experiment, file, `notes.${format}`)).toMatchObject({ added: 0, unchanged: 7 });
  const plain = (notes: typeof before) =>
    notes.map((note) => ({ ...note, text: note.text.replace(SECRET, "[masked]").replace("\r", "") }));
  expect(plain(await written(experiment))).toEqual(plain(before));
});

test("an edited row updates its note, a note edited since is kept, and where both were the row is rejected", async () => {
  const { experiment, csv } = await noted();
  const [rows, notes] = [rowsOf(csv), await readNotes(experiment)];
  rows[0]!.tags = "Late";
  rows[5]!.text += " twice";
  rows[2]!.text = "From the sheet";
  rows[6]!.tags = "other";
  for (const at of [1, 2]) await editNote(experiment, notes[at]!.id, { text: "From the page" });
  const result = await load(experiment, Papa.unparse(rows));
  expect(result).toMatchObject({ added: 0, updated: 2, unchanged: 3, rejected: 2 });
  expect(result.problems).toMatchObject([
    { line: 5, message: expect.stringContaining("changed in the dashboard too") },
    { line: 9, message: expect.stringContaining("cannot be edited") },
  ]);
  const after = await written(experiment);
  expect(after[0]).toMatchObject({ tags: ["late"], text: "=SUM(A1)" });
  expect([1, 2, 5].map((at) => after[at]!.text)).toEqual(["From the page", "From the page", `Used ${SECRET} twice`]);
  expect(await load(experiment, Papa.unparse(rows))).toMatchObject({ added: 0, updated: 0, rejected: 2 });
});

test("a column that was taken out is no edit", async () => {
  const { experiment, csv, before } = await noted();
  const file = Papa.unparse([{ ...rowsOf(csv)[5], tags: "late" }], { columns: ["task_id", "tags", "note_key"] });
  expect(await load(experiment, file)).toMatchObject({ added: 0, updated: 1 });
  expect(await written(experiment)).toEqual(before.with(5, { ...before[5]!, tags: ["late"] }));
});

test("a key that a spreadsheet took for a number still finds its episode", async () => {
  const experiment = await experimentWith([
    { interface: "full", task_id: "t", reward: 0, episode_key: "0115864163810274" },
  ]);
  await noteOn(experiment, "full t", { tags: ["loop"] });
  const file = (await exported(experiment)).replace("0115864163810274", "1.16E+14");
  expect(file).toContain("1.16E+14");
  expect(await load(experiment, file.replace("loop", "late"))).toMatchObject({ added: 0, updated: 1, problems: [] });
});

test("an export among logs is passed over, with the way to import it", async () => {
  const { problems, episodes } = await imported({
    "runs.jsonl": jsonLines(hurtRecords(1)),
    "notes.csv": (await noted()).csv,
  });
  expect([episodes.length, problems]).toEqual([2, [expect.stringMatching(/^notes.csv: it holds notes/)]]);
});

test("a copied row is a new note, and so is a row under another name", async () => {
  const { experiment, csv, before } = await noted();
  const rows = rowsOf(csv);
  const file = Papa.unparse([{ ...rows[2], text: "A second thought" }, rows[2], { ...rows[3], author: "Bo" }]);
  expect(await load(experiment, file)).toMatchObject({ added: 2, updated: 0, problems: [] });
  expect(await load(experiment, file)).toMatchObject({ added: 0, updated: 0, problems: [] });
  expect(await written(experiment)).toMatchObject([...before, { text: "A second thought" }, { author: "Bo" }]);
});

test("a row made by hand finds its one episode, or says why not", async () => {
  const experiment = await experimentWith(hurtRecords(2));
  const key = await keyOf(experiment, "full t0");
  const lines = [
    "Task ID,Interface,Tags,Step,episode_key",
    "t0,Full,loop,,",
    "t1,,loop,,",
    "t9,full,loop,,",
    "t1,full,,,",
    "t1,full,a,two,",
    `t1,full,a,,${key}`,
    "t1,full,a,,gone",
  ];
  const { added, problems } = await load(experiment, lines.join("\n"));
  expect([added, (await readNotes(experiment))[0]!.episodeKey]).toEqual([1, key]);
  const says = [
    /^3 2 episodes/,
    /^4 no episode has the task/,
    /^5 A note needs/,
    /^6 step must be/,
    /^7 .*another task/,
    /^8 no episode has the key/,
  ];
  expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual(
    says.map((each) => expect.stringMatching(each)),
  );
  await expect(load(experiment, "task_id,reward\nt0,1\n")).rejects.toThrow(
    "notes.csv: it has no column named tags or text",
  );
});

test("an export of notes is told from a log", async () => {
  const log = jsonLines([{ task_id: "t", reward: 1, episode_key: "k", tags: "a", text: "b", created_at: "c" }]);
  expect([await isNotesExport(fileOf((await noted()).csv)), await isNotesExport(fileOf(log, "log.jsonl"))]).toEqual([
    true,
    false,
  ]);
});

test("no text, tag or name makes a note double or change", async () => {
  const experiment = await experimentWith(hurtRecords(1));
  const unit = fc.constantFrom(..."ab '\"=-+@,;\t\r\n?é\x1b\u202e0.", "\x1b[31m");
  const words = fc.string({ unit, minLength: 1, maxLength: 8 }).filter((text) => text.trim() !== "");
  for (const [text, tag, author] of fc.sample(fc.tuple(words, words, words), { seed: 11, numRuns: 150 })) {
    await noteOn(experiment, "full t0", { text, tags: [`${tag}z`], author });
  }
  const before = await written(experiment);
  expect(await load(experiment, await exported(experiment))).toMatchObject({ added: 0, updated: 0, problems: [] });
  expect(await written(experiment)).toEqual(before);
});
