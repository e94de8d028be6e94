import { MAX_FACTOR_VALUES, type FactorReason } from "@/lib/study/field";
import { compareNames } from "@/lib/study/interfaces";
import { foldedKey, withLabels } from "@/lib/study/labels";
import { SLOT, type Batch, type StoredStudy } from "@/lib/study/stored-study";
import { SKILL_VERSION } from "@/lib/study/variant";
import { groupBy } from "@/lib/system/collections";
import type { CatalogueField } from "./catalogue";
import { CellTable, encodeField, type Encoded } from "./cell-table";
import { FEW_VALUES, isCrossed } from "./crossed";

export interface FactorChoice {
  factors: Map<CatalogueField, FactorReason>;
  /** Their episodes share a condition, but may each number their repeats from 0. */
  pooled: CatalogueField[];
  /** Those that would be factors, were it not for their number of values. */
  tooVaried: CatalogueField[];
}

/** From the surest to the least sure, which is the order in which fields are tried. */
const CLAIMS = ["pooled", "chosen", "declared", "named", "configured", "crossed"] as const;
type Claim = (typeof CLAIMS)[number];

/** Why the field may set episodes apart. Splitting on an outcome gives wrong numbers, so one never does by itself. */
function claimOf({ settings, kinds, hint, name, secret }: CatalogueField): Claim | null {
  if (secret) return null;
  if (settings.role) return settings.role === "factor" ? "chosen" : "pooled";
  if (kinds.has("factor")) return "declared";
  if (kinds.has("setting")) return /seed$/i.test(name) ? null : hint === "setting" ? "named" : "configured";
  if (!kinds.has("plain")) return null;
  return hint === "setting" ? "named" : hint === null ? "crossed" : null;
}

function looksCrossed(table: CellTable, field: CatalogueField, encoded: Encoded): boolean {
  const spreads = table.spreads(encoded);
  if (encoded.count > FEW_VALUES || !isCrossed(spreads)) return false;
  if (field.hint === "setting") return true;
  const isGrade = field.numeric && !spreads.every((spread) => spread.byRun) && table.mirrors(encoded, SLOT.reward);
  return !isGrade && !table.mirrors(encoded, SLOT.repeat);
}

/**
 * Which fields are factors. Each is tried within the cells that the earlier ones leave, so one that only repeats
 * another, as a model's size does its name, adds nothing.
 */
export function chooseFactors(
  fields: readonly CatalogueField[],
  batches: readonly Batch[],
  { runs, tasks }: Pick<StoredStudy, "runs" | "tasks">,
): FactorChoice {
  // Both the imported labels and the user's count, so that a merge stays merged and a separation needs no factor.
  const groups = new Map(
    runs.map(({ id, factors, decisions }) => {
      const whole = decisions.findLast(({ when }) => Object.keys(when).length === 0);
      return [id, foldedKey(factors) + foldedKey(withLabels(factors, whole?.labels ?? {}))];
    }),
  );
  const unapplied: Encoded[] = [];
  let table: CellTable | undefined;
  function cells(): CellTable {
    table ??= new CellTable(batches, tasks, (runId) => groups.get(runId)!);
    for (const encoded of unapplied.splice(0)) table.refine(encoded);
    return table;
  }
  function reasonFor(field: CatalogueField, claim: Claim, encoded: Encoded): Claim | null {
    if (claim === "pooled" || claim === "chosen" || claim === "declared") return claim;
    if (claim !== "crossed" && encoded.count > 1 && cells().differing(encoded, 1).size > 0) return claim;
    // Shards run before and after an edit test two texts on different tasks.
    if (field.name === SKILL_VERSION && claim !== "crossed" && cells().variesInGroup(encoded)) return claim;
    // A setting that is left out has its default, which is another value.
    if (claim !== "crossed" && encoded.codes.some((code) => code < 1) && cells().isPartial(encoded)) return claim;
    const mayVary = claim !== "configured" && encoded.count + Number(encoded.codes.includes(0)) > 1;
    return mayVary && encoded.count <= FEW_VALUES && looksCrossed(cells(), field, encoded) ? "crossed" : null;
  }

  const choice: FactorChoice = { factors: new Map(), pooled: [], tooVaried: [] };
  const simplestFirst = fields.toSorted(
    (left, right) => left.name.length - right.name.length || compareNames(left.name, right.name),
  );
  const claimed = groupBy(simplestFirst, claimOf);
  for (const claim of CLAIMS) {
    for (const field of claimed.get(claim) ?? []) {
      const encoded = encodeField(batches, field.key, claim === "crossed" ? FEW_VALUES : MAX_FACTOR_VALUES);
      if (!encoded && claim !== "crossed" && claim !== "pooled") choice.tooVaried.push(field);
      const reason = encoded && reasonFor(field, claim, encoded);
      if (!reason) continue;
      unapplied.push(encoded);
      if (reason === "pooled") choice.pooled.push(field);
      else choice.factors.set(field, reason);
    }
  }
  return choice;
}
