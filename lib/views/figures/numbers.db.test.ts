import { expect, test } from "vitest";
import type { RawOptions } from "@/lib/study/options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf, solving } from "@/lib/testing/records";
import { paperView } from "./paper";

const RECORDS = Object.entries({ none: 2, full: 6 }).flatMap(([name, solved]) =>
  recordsOf({ interface: name, benchmark: "home", backend: "m" }, solving(solved, 8)).map((each, at) => ({
    ...each,
    category: at < 4 ? "early" : "late",
  })),
);

const paperOf = async (...outputs: RawOptions[]) =>
  paperView(await experimentWith(RECORDS), { folder: "", shared: {}, outputs }, {});

test("macros are printed as the paper's table of their kind prints them", async () => {
  const { macros, warnings } = await paperOf({ table: "results", scale: "fraction", digits: 2 });
  expect(macros).toContain("{results/home/m/full/reward}{0.75}");
  expect(macros).toContain("{transfer/home/m/full/delta}{+50.0}");
  expect(warnings).toEqual([]);
});

test("a table on other tasks has macros of its own, and a warning says to quote those", async () => {
  const { macros, warnings } = await paperOf({ table: "results", where: "category=late", file: "late" });
  expect(macros).toContain("{results/home/m/full/reward}{75.0}");
  expect(macros).toContain("{table=late/home/m/full/reward}{50.0}");
  expect(warnings).toEqual([expect.stringContaining("table=late/")]);
});

test("the table by category has macros for its means and its averages", async () => {
  const { macros, warnings } = await paperOf({ table: "categories", digits: 0, file: "kinds" });
  expect(macros).toContain("{categories/home/m/full/category=late}{50}");
  expect(macros).toContain("{categories/home/m/none/macro_average}{25}");
  expect(macros).toContain("{table=kinds/home/m/full/all_tasks}{75}");
  expect(warnings).toEqual([]);
});
