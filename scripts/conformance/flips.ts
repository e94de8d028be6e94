import { z } from "zod";
import { sum } from "@/lib/stats/sample";
import type { AskedSet } from "./asks";
import { check, type Check, type Run } from "./check";

export const FLIPS_SET = "workspace-gke";

/** Counted from the set's `eval-N-grading.json` files. Its runs without the skill are reruns of one another. */
const TOTALS = [
  { name: "with_skill", from: 15, to: 20, totals: { broke: 22, fixed: 37, broke_by_chance: 957 / 30 } },
  { name: "none", from: 19, to: 20, totals: { broke: 20, fixed: 34 } },
  { name: "none", from: 18, to: 19, totals: { broke: 45, fixed: 25 } },
];

const share = z.number().nullable();
const rowsSchema = z.array(
  z.object({
    interface: z.string(),
    factors: z.object({ iteration: z.number() }),
    fixed: share,
    broke: share,
    broke_by_chance: share,
  }),
);

/** The sums of `table checks` from one iteration to another. */
export async function checkFlips(set: AskedSet, run: Run): Promise<Check[]> {
  await run(`import ${set.import}`);
  const checks: Check[] = [];
  for (const { name, from, to, totals } of TOTALS) {
    const filters = `--where interface=${name} --where iteration=${to}`;
    const printed = await run(`table checks --compare iteration --baseline ${from} ${filters} --format json`);
    const rows = rowsSchema
      .parse(JSON.parse(printed))
      .filter((row) => row.interface === name && row.factors.iteration === to);
    for (const [key, wanted] of Object.entries(totals)) {
      const found = sum(rows.map((row) => row[key as keyof typeof totals] ?? NaN));
      checks.push(check(`${name} from ${from} to ${to}`, key, found, wanted));
    }
  }
  return checks;
}
