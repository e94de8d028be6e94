import { readExtras } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { MASK } from "@/lib/secrets/mask";
import type { Check, Extras } from "@/lib/study/episode";
import type { Scalar } from "@/lib/study/field";
import { withoutMiddle } from "@/lib/trajectory/cut";
import { readableTexts } from "@/lib/trajectory/readable";

/** An episode's final answer, checks and kept fields, with secrets masked. */
export interface ShownExtras {
  output: string | null;
  checks: Check[];
  fields: Record<string, Scalar>;
}

const OUTPUT_LENGTH = 100_000;
const EVIDENCE_LENGTH = 5000;

/** A value is masked beside its name, which is often all that shows it to be a secret. */
async function readableFields(fields: Record<string, Scalar>): Promise<Record<string, Scalar>> {
  const entries = Object.entries(fields);
  const names = await readableTexts(entries.map(([name]) => name));
  const lines = await readableTexts(entries.map(([name, value]) => `${name}=${value}`));
  return Object.fromEntries(
    entries.map(([, value], at) => {
      const [name, line] = [names[at]!, lines[at]!];
      const shown = line.startsWith(`${name}=`) ? line.slice(name.length + 1) : MASK;
      return [name, shown === String(value) ? value : shown];
    }),
  );
}

async function showExtras(extras: Extras | undefined): Promise<ShownExtras> {
  const checks = extras?.checks ?? [];
  const [output] = await readableTexts([extras?.output ?? null]);
  const texts = await readableTexts(checks.flatMap(({ name, evidence }) => [name, evidence ?? null]));
  return {
    output: output ? withoutMiddle(output, OUTPUT_LENGTH) : null,
    checks: checks.map(({ passed }, at) => {
      const evidence = texts[2 * at + 1];
      return { name: texts[2 * at]!, passed, ...(evidence && { evidence: withoutMiddle(evidence, EVIDENCE_LENGTH) }) };
    }),
    fields: await readableFields(extras?.fields ?? {}),
  };
}

/** In the order of `ids`. */
export async function extrasOf(experiment: Experiment, ids: readonly number[]): Promise<ShownExtras[]> {
  const stored = await readExtras(experiment, ids);
  return Promise.all(ids.map((id) => showExtras(stored.get(id))));
}
