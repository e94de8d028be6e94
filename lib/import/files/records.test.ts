import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { tempFolder } from "@/lib/testing/database";
import { Contexts } from "../contexts";
import { episodeImporter } from "../formats/episodes/reader";
import { readLog } from "../read-log";
import { candidateAt } from "./candidate";
import { linesOf, valuesOf } from "./json-pieces";
import { tableRecords } from "./table";

async function read(name: string, content: string | Uint8Array) {
  const file = path.join(tempFolder({ [name]: content }), name);
  const shared = {
    contexts: new Contexts(),
    originOf: String,
    fields: new Map(),
    mapped: new Map(),
    interfaces: new Map(),
  };
  const found = [];
  for await (const entry of readLog(
    episodeImporter({}),
    candidateAt(file, [file], false),
    { rules: {}, unmatched: null },
    shared,
    new Set(),
    "",
  )) {
    if (entry.kind === "episode") {
      found.push([entry.episode.taskId, entry.episode.reward, entry.episode.costs.input_tokens]);
    }
    if (entry.kind === "problem") found.push(`${entry.problem.line}: ${entry.problem.message}`);
  }
  return found;
}

const CSV = "task_id,reward,input_tokens\n007,1,1200\ncafé – €,0.85,\nc,,30\n";
const OBJECTS = [
  { task_id: "007", reward: true, input_tokens: 1200 },
  { task_id: "café – €", reward: 0.85 },
  { task_id: "c", reward: null, input_tokens: 30 },
];
const LINES = OBJECTS.map((each) => JSON.stringify(each)).join("\n");

test.each<[string, string, string | Uint8Array]>([
  ["plain", "a.csv", CSV],
  ["a byte-order mark and CRLF", "a.csv", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
  ["UTF-16 with tabs", "a.txt", iconv.encode(CSV.replaceAll(",", "\t"), "utf16le", { addBOM: true })],
  ["big-endian UTF-16", "a.csv", iconv.encode(CSV, "utf16be", { addBOM: true })],
  ["Windows-1252", "a.csv", iconv.encode(CSV, "windows-1252")],
  [
    "Windows-1252 after a megabyte of ASCII",
    "a.csv",
    iconv.encode(CSV.replace("\ncaf", `${"\n".repeat(1 << 20)}caf`), "windows-1252"),
  ],
  ["semicolons and decimal commas", "a.csv", "task_id;reward;input_tokens\n007;1;1.200\ncafé – €;0,85;\nc;;30"],
  [
    "a title, empty rows and loose headers",
    "a.csv",
    "Results, March\n,,\n Task ID ,REWARD,inputTokens\n\n007,1,1200\n,,\ncafé – €,0.85,\nc,,30",
  ],
  ["typed values", "a.csv", 'task_id,reward,input_tokens\n 007 ,TRUE,"1,200"\ncafé – €,85%,NA\nc,n/a,30'],
  ["gzip", "a.csv.gz", gzipSync(CSV)],
  ["JSON Lines", "a.jsonl", LINES],
  ["JSON Lines named .json", "a.json", LINES],
  ["Python's NaN", "a.jsonl", LINES.replace("null", "NaN")],
  ["an array", "a.json", JSON.stringify(OBJECTS)],
  ["an indented array named .jsonl", "a.jsonl", JSON.stringify(OBJECTS, null, 2)],
  ["indented objects in a row", "a.json", OBJECTS.map((each) => JSON.stringify(each, null, 2)).join("\n")],
])("%s reads as the clean file does", async (_, name, content) => {
  expect(await read(name, content)).toEqual([
    ["007", 1, 1200],
    ["café – €", 0.85, null],
    ["c", null, 30],
  ]);
});

test.each([
  ["a.csv", "task_id;reward\na;1,234\nb;1", '2: reward "1,234" could be 1234 or 1.234'],
  ["a.json", '// results\n[{"task_id": "b", "reward": 1}]', "1: not valid JSON"],
  ["a.csv", "task_id,reward\na,0,5\nb,1", "2: the row has 3 cells and the header 2"],
  ["a.csv", 'task_id,reward\n"a,0\nb,1', "2: a quote is opened and not closed"],
  [
    "a.csv",
    'task_id,reward,task\na,maybe,"two\nlines"\nb,1,',
    '2: reward must be a number or true/false; found "maybe"',
  ],
  ["a.json", '[\n{"task_id": "a", reward: 0},\n{"task_id": "b", "reward": 1}\n]', "2: not valid JSON"],
  [
    "a.jsonl",
    `{"task_id": "a", "reward": 0, "x": ${"[".repeat(500)}${"]".repeat(500)}}\n{"task_id": "b", "reward": 1}`,
    "1: nested deeper than the limit",
  ],
  [
    "a.jsonl",
    '{"task_id": 12345678901234567890, "reward": 0}\n{"task_id": "b", "reward": 1}',
    "1: task_id must be quoted",
  ],
])("a bad record in %s is named and costs no other (%#)", async (name, content, message) => {
  expect(await read(name, content)).toEqual([expect.stringContaining(message), ["b", 1, null]]);
});

test("a closing row of totals is left out, and a task of that name is not", async () => {
  expect(await read("a.csv", "task_id,reward\nsum,0\nb,1\nTotal,1")).toEqual([
    ["sum", 0, null],
    ["b", 1, null],
    expect.stringContaining("4: left out"),
  ]);
});

test.each(["Pass rate", "Avg.", "Mean reward (n=2)", "SUCCESS_RATE:", "Accuracy %"])("%s is no task", async (name) => {
  const leftOut = expect.stringContaining("left out");
  expect(await read("a.csv", `task_id,reward\nb,1\n${name},0.5\nStd. dev.,0.1`)).toEqual([
    ["b", 1, null],
    leftOut,
    leftOut,
  ]);
});

test.each(["median", "mean_of_list", "sum-2", "Sum two numbers"])("%s may be the last task", async (name) => {
  expect(await read("a.csv", `task_id,reward\n${name},1`)).toEqual([[name, 1, null]]);
});

test.each([
  ["id,condition,score,status\nt0,none,1,ok\nt1,none,0,error", 2],
  ["id,status\nalpha,ok\nbeta,error", 2],
  ["id,kind,score\nalpha,x,1\nbeta,context,0", 2],
  ["My results,,\nid,score,status\nt0,0,error\nt1,1,ok", 3],
  ["Results,March\nid,reward\nt0,0\nt1,1", 3],
])("a value that is a field's name does not make its row the header (%#)", async (csv, line) => {
  const rows = await all(tableRecords(csv, cut(csv, 99), { expected: ["task_id", "reward", "error", "context"] }));
  expect(rows).toMatchObject([line, line + 1].map((at) => ({ line: at, value: { id: expect.any(String) } })));
});

test("a record past the size limit is refused, and the next is read", async () => {
  const text = `{"task_id": "a", "reward": 0, "context": "${"x".repeat(65 << 20)}"}\n{"task_id": "b", "reward": 1}`;
  expect(await read("a.jsonl", text)).toEqual(["1: the record is past the limit of 64 MB", ["b", 1, null]]);
});

async function* cut(text: string, size: number) {
  for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
}

async function all<Item>(batches: AsyncIterable<Item[]>) {
  const items = [];
  for await (const batch of batches) items.push(...batch);
  return items;
}

const awkward = fc.string({ unit: fc.constantFrom(...'ab"\\{}[],; \n\t') });
const records = fc.array(
  fc.record({ task_id: awkward.map((text) => `t${text}`), reward: awkward }, { noNullPrototype: true }),
  { minLength: 1 },
);

test("records come back whole wherever the chunks are cut", async () => {
  await fc.assert(
    fc.asyncProperty(records, fc.integer({ min: 1, max: 40 }), async (values, size) => {
      const parsed = (pieces: { text: string | null }[]) => pieces.map((piece) => JSON.parse(piece.text!));
      expect(parsed(await all(valuesOf(cut(JSON.stringify(values, null, size % 3), size))))).toEqual(values);
      expect(parsed(await all(linesOf(cut(values.map((each) => JSON.stringify(each)).join("\n"), size))))).toEqual(
        values,
      );
      const csv = Papa.unparse(values);
      const rows = await all(tableRecords(csv, cut(csv, size), { expected: ["task_id", "reward"] }));
      expect(rows.map((row) => row.kind === "record" && row.value)).toEqual(values);
    }),
  );
});

test("a mangled file gives episodes or problems, and never a fault of the reader's own", async () => {
  const sample = fc.constantFrom<[string, Buffer]>(
    ["a.csv", Buffer.from(CSV)],
    ["a.jsonl", Buffer.from(LINES)],
    ["a.json", Buffer.from(JSON.stringify(OBJECTS, null, 1))],
    ["a.jsonl.gz", gzipSync(LINES)],
  );
  await fc.assert(
    fc.asyncProperty(
      sample,
      fc.nat(200),
      fc.nat(20),
      fc.uint8Array({ maxLength: 6 }),
      async ([name, bytes], at, length, inserted) => {
        const found = await read(name, Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + length)]));
        expect(found.join()).not.toMatch(/Cannot read prop|is not a function|is not iterable|call stack/);
      },
    ),
    { numRuns: 300 },
  );
});

test.each([
  ["at the end", ""],
  ["before a resumed run's lines", `\n${LINES}`],
])("half a character %s costs only its own line", async (_, after) => {
  const half = Buffer.from('\n{"task_id": "任').subarray(0, -1);
  const found = await read("a.jsonl", Buffer.concat([Buffer.from(LINES), half, Buffer.from(after)]));
  expect([found[1], found[3]]).toEqual([["café – €", 0.85, null], expect.stringContaining("4: not valid JSON")]);
});

test.each(["café", "„groß“ x"])("%s in Windows-1252 is not taken for damaged UTF-8", async (task) => {
  expect(await read("a.csv", iconv.encode(`reward,task_id\n1,${task}`, "windows-1252"))).toEqual([[task, 1, null]]);
});
