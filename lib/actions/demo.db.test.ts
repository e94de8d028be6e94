import path from "node:path";
import { expect, test } from "vitest";
import { listCards } from "@/lib/db/cards";
import { readPolicies } from "@/lib/db/policies";
import { tableRecords } from "@/lib/tables/formats";
import { tempFolder, testLocation } from "@/lib/testing/database";
import { openExperiment } from "@/lib/views/experiment/open";
import { loadTable } from "@/lib/views/table/load";
import { importDemo } from "./demo";

test("the demo imports cleanly, a second time changes nothing, and its known causes are found", async () => {
  const [location, folder] = [await testLocation(), path.join(tempFolder(), "demo")];
  expect(await importDemo({ location, folder })).toMatchObject({ episodes: 15_048, problemCount: 0 });
  const experiment = await openExperiment(location, "demo");
  expect([(await listCards(experiment)).length, (await readPolicies(experiment)).length]).toEqual([2000, 2]);
  expect((await importDemo({ location, folder })).episodes).toBe(0);
  expect((await openExperiment(location, "demo")).version).toBe(experiment.version);

  // The simulated agent takes things from where a worked example found them, and walks into look-alike skills' rooms.
  const block = { benchmark: "household", backend: "sim-heron", source: "vector-topk", library_size: "1000" };
  const rows = tableRecords(await loadTable(experiment, "behaviours", block));
  const under = (name: string) => rows.filter((row) => row.interface === name && row.verdict === "more");
  expect(
    under("full")
      .slice(0, 2)
      .map((row) => row.behaviour),
  ).toEqual(["has “go” rejected", "has “take” rejected"]);
  expect(under("compressed").map((row) => row.behaviour)).not.toContain("has “take” rejected");
});
