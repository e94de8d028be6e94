import { readFileSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempFolder } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { valueAt } from "../labels/field-names";
import { parquetRecords } from "./parquet";
import { readRecords } from "./records";

// Invented files as other programs write them: the Parquet ones by pyarrow (timedelta by fastparquet), merged.xlsx by pandas,
// sheets.xlsx by openpyxl, which calculates no formulas, and formula.xlsx by XlsxWriter.
const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

async function entriesOf(name: string, bytes: Uint8Array) {
  const entries = [];
  for await (const entry of readRecords(`${tempFolder({ [name]: bytes })}/${name}`)) entries.push(entry);
  return entries.filter((entry) => entry.kind === "record");
}

/** A workbook with its first sheet's XML changed. */
function edited(name: string, edit: (xml: string) => string | Buffer) {
  const parts = unzipSync(fixture(name));
  const sheet = Buffer.from(parts["xl/worksheets/sheet1.xml"]!).toString();
  return zipSync({ ...parts, "xl/worksheets/sheet1.xml": Buffer.from(edit(sheet)) });
}
const withRows = (rows: string) =>
  edited("formula.xlsx", (xml) => xml.replace("</sheetData>", () => `${rows}</sheetData>`));

describe("Parquet", () => {
  test.each(["snappy", "gzip", "zstd"])("with %s gives the values that pandas was given", async (codec) => {
    const entries = await entriesOf("a.parquet", fixture(`${codec}.parquet`));
    expect(entries.map(({ line, value: { messages: _, ...value } }) => [line, ...Object.values(value)])).toEqual([
      [1, "9007199254740993", "none", 0.1, true, "2026-01-02", 0.07],
      [2, "9007199254740992", "full", null, false, "2026-01-02T03:04:05Z", null],
      [3, 7, "full", 1, true, null, 1.1],
    ]);
  });

  test("durations are in the unit that their name ends in, or else in seconds", async () => {
    const [arrow] = await entriesOf("a.parquet", fixture("durations.parquet"));
    expect(arrow!.value).toEqual({ s: 2, ms: 1500, n: 3, o: { us: 1_500_000 }, l: [1.5] });
    const pandas = await entriesOf("a.parquet", fixture("timedelta.parquet"));
    expect(pandas.map(({ value }) => value.duration_s)).toEqual([1.5, null]);
    const labelling = { set: { task_id: "a", reward: 1 }, map: { duration_s: "ms/1000" } };
    const { episodes } = await imported({ "a.parquet": fixture("durations.parquet") }, labelling);
    expect(episodes[0]).toMatchObject({ duration_s: 1.5 });
  });

  test.each(["v1", "v2"])("columns whose %s pages end at different rows stay in step", async (version) => {
    // What pyarrow was given, in row groups of 230 and pages of about 64 values.
    const upTo = (length: number) => Array.from({ length }, (_, at) => at);
    const rows = upTo(250).map((id) => ({
      id,
      note: id % 3 === 0 ? null : `n${id % 7}`,
      steps: id % 11 === 0 ? null : upTo(id % 4).map((step) => ({ action: `a${id}`, tags: upTo(step) })),
      by: id % 5 === 0 ? null : { k: id },
      at: { x: 0 - id },
    }));
    expect((await entriesOf("a.parquet", fixture(`pages-${version}.parquet`))).map(({ value }) => value)).toEqual(rows);
  });

  test("a column of messages is the trajectory", async () => {
    const { episodes, problems } = await imported({ "a.parquet": fixture("snappy.parquet") });
    expect(problems).toEqual([]);
    expect(episodes[0]).toMatchObject({ interface: "none", trajectory: [{ tool: "ls", observation: "jam" }] });
  });

  test("a page on which the library would loop is given up, and the next file is read", async () => {
    const bytes = fixture("snappy.parquet").fill(0xff, 157, 162);
    const first = parquetRecords(`${tempFolder({ "a.parquet": bytes })}/a.parquet`, 1000).next();
    await expect(first).rejects.toThrow("decoding it does not end");
    expect(await entriesOf("b.parquet", fixture("snappy.parquet"))).toHaveLength(3);
  });

  test("one that is cut short is reported", async () => {
    await expect(entriesOf("a.parquet", fixture("zstd.parquet").subarray(0, 900))).rejects.toThrow(
      "not a whole Parquet",
    );
  });
});

describe(".xlsx", () => {
  test("each sheet of results is a run, and the other sheets, totals and cells without a value are named", async () => {
    const { episodes, problems } = await imported({ "a.xlsx": fixture("sheets.xlsx") });
    expect(episodes.map((each) => [each.interface, each.task_id, each.reward, valueAt(each, "kept.Day")])).toEqual([
      ["none", "1", 0, "2026-03-01"],
      ["none", "2", 1, "2026-03-02"],
      ["none", "3", null, "2026-03-03"],
      ["full", "1", 1, "2026-03-01"],
    ]);
    for (const said of [/"Tasks" is not read/, /:6: reward .*"=1\/2"/, /:7: reward .*"#DIV\/0!"/, /:8: .*totals/]) {
      expect(problems).toContainEqual(expect.stringMatching(said));
    }
  });

  test("--map may say what the sheets' names are", async () => {
    const { report } = await imported({ "hint.xlsx": fixture("sheets.xlsx") }, { map: { backend: "sheet" } });
    const labels = report.conditions.map(({ condition }) => `${condition.backend} ${condition.interface}`);
    expect(labels.sort()).toEqual(["No skills hint", "full hint"]);
  });

  test("a label that is merged over rows belongs to each", async () => {
    expect((await entriesOf("a.xlsx", fixture("merged.xlsx"))).map(({ value }) => Object.values(value))).toEqual([
      ["hint", "007", 1],
      ["hint", "b", 0.25],
      ["full", "007", 0],
    ]);
  });

  test("a formula gives its saved value, and the file names the run", async () => {
    const { episodes } = await imported(
      { "hint.xlsx": fixture("formula.xlsx") },
      { map: { task_id: "id", reward: "score" } },
    );
    expect(episodes).toMatchObject([{ interface: "hint", task_id: "a", reward: 0.75 }]);
  });

  test("numbers and long ids come back as they were written", async () => {
    const number = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).filter((value) => !Object.is(value, -0));
    const property = fc.asyncProperty(fc.bigInt({ min: 0n, max: 2n ** 70n }), number, async (id, score) => {
      const bytes = withRows(`<row r="3"><c r="A3"><v>${id}</v></c><c r="B3"><v>${score}</v></c></row>`);
      const { value } = (await entriesOf("a.xlsx", bytes))[1]!;
      expect([String(value.id), value.score]).toEqual([String(id), score]);
    });
    await fc.assert(property, { seed: 15, numRuns: 30 });
  });

  test("a stray cell far away is refused before the sheet is built", async () => {
    const bytes = withRows('<row r="900000"><c r="XFD900000"><v>1</v></c></row>');
    await expect(entriesOf("a.xlsx", bytes)).rejects.toThrow("limit of 20,000,000 cells");
  });
});

test.each(["snappy.parquet", "gzip.parquet", "zstd.parquet", "sheets.xlsx"])(
  "a mangled %s is read or refused",
  async (name) => {
    const file = `${tempFolder()}/${name}`;
    const property = fc.asyncProperty(fc.nat(), fc.uint8Array({ minLength: 1, maxLength: 4 }), async (at, noise) => {
      const mangled = (whole: string | Buffer) => {
        const copy = Buffer.from(whole);
        Buffer.from(noise).copy(copy, at % copy.length);
        return copy;
      };
      writeFileSync(file, name.endsWith(".xlsx") ? edited(name, mangled) : mangled(fixture(name)));
      try {
        for await (const entry of readRecords(file)) expect(() => JSON.stringify(entry)).not.toThrow();
      } catch (error) {
        expect((error as Error).message).toMatch(/^it is not a whole|limit of/);
      }
    });
    await fc.assert(property, { seed: 15, numRuns: 100 });
  },
);
