// A log keeps the episodes of skill text that has since been edited. A verdict on them is not one on the skill.
import { factorsKey, withoutFactor } from "@/lib/study/condition";
import { ABSENT } from "@/lib/study/factor";
import { SKILL_VERSION, supersededBy, VARIANT } from "@/lib/study/variant";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { quoted } from "@/lib/text/format";
import { reselect, type Selection } from "../selection";

/** Without variants, nothing in the log says which text is the present one. */
function refuseSeveralTexts({ compare, filters, conditions }: Selection): void {
  if (compare.name === SKILL_VERSION || filters.factors.has(SKILL_VERSION)) return;
  const versioned = conditions.map(({ condition }) => condition).filter((each) => SKILL_VERSION in each);
  for (const alike of groupBy(versioned, (each) => factorsKey(withoutFactor(each, SKILL_VERSION))).values()) {
    if (alike.length === 1) continue;
    throw new UserError(
      `The logs hold several texts of the skills: ${alike.map((each) => each[SKILL_VERSION]).join(", ")}. ` +
        (VARIANT in alike[0]!
          ? "Put the logs in the plan's output folder and run \"skillalign run\" again, which names each variant's earlier texts."
          : `Choose one with --where ${SKILL_VERSION}=VERSION; "skillalign run" names the present one.`),
    );
  }
}

/** The selection without the earlier texts of variants, unless it asks for variants by name, and the names left out. */
export function presentTexts(given: Selection): { selection: Selection; earlier: string[] } {
  const { study, compare, baseline, filters, focus, options } = given;
  refuseSeveralTexts(given);
  const isAskedFor = filters.factors.has(VARIANT) || focus?.factors[VARIANT] !== undefined;
  const labels = isAskedFor ? [] : (study.factors.find(({ name }) => name === VARIANT)?.values ?? []);
  const earlier = labels.filter((label) => supersededBy(label) && !(compare.name === VARIANT && label === baseline));
  if (earlier.length === 0) return { selection: given, earlier };

  const unrun = earlier.map((label) => supersededBy(label)!).find((name) => !labels.includes(name));
  if (unrun) throw new UserError(`The variant ${quoted(unrun)} has no episodes of its present text. Run it first.`);
  const kept = [ABSENT, ...labels.filter((label) => !earlier.includes(label))];
  const where = [...options.where, ...kept.map((label) => `${VARIANT}=${label}`)];
  return { selection: reselect(given, { where }), earlier };
}
