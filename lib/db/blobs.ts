import { compressSync, uncompressSync } from "snappy";
import type { Episode, Extras, Step } from "@/lib/study/episode";
import { briefUtf8 } from "@/lib/system/utf8";

/** Snappy takes a third more space than deflate's quickest level, and a quarter of its time. */
export function packText(text: string): Buffer<ArrayBuffer> {
  return compressSync(briefUtf8(text), { copyOutputData: true }) as Buffer<ArrayBuffer>;
}

export function unpackText(body: Uint8Array): string {
  return uncompressSync(body, { asBuffer: false }) as string;
}

const ABSENT = -1;

/**
 * The lengths of each step's texts and its flag, a line break, and then the texts end to end. JSON takes six times as
 * long to write, because it looks at every character.
 */
export function textOfSteps(steps: readonly Step[]): string {
  const sizes: number[] = [];
  let texts = "";
  for (const { thought, action, observation, tool, failed } of steps) {
    for (const text of [thought, action, observation, tool]) {
      // UTF-8 has no form for half of a surrogate pair, and JSON has.
      if (text?.isWellFormed() === false) return JSON.stringify(steps);
      sizes.push(text?.length ?? ABSENT);
      texts += text ?? "";
    }
    sizes.push(Number(failed ?? ABSENT));
  }
  return `${JSON.stringify(sizes)}\n${texts}`;
}

export function unpackSteps(body: Uint8Array): Step[] {
  const packed = unpackText(body);
  let at = packed.indexOf("\n") + 1;
  // Steps as JSON are one line. Earlier releases wrote no other form.
  if (at === 0) return JSON.parse(packed) as Step[];
  const sizes = JSON.parse(packed.slice(0, at)) as number[];
  const steps: Partial<Step>[] = [];
  for (let next = 0; next < sizes.length;) {
    const step: Partial<Step> = {};
    for (const name of ["thought", "action", "observation", "tool"] as const) {
      const size = sizes[next++]!;
      if (size !== ABSENT) step[name] = packed.slice(at, (at += size));
    }
    const failed = sizes[next++];
    if (failed !== ABSENT) step.failed = failed === 1;
    steps.push(step);
  }
  return steps as Step[];
}

/** Null when the episode has none. */
export function packExtras({ checks, output, fields }: Episode): Buffer<ArrayBuffer> | null {
  if (checks === null && output === null && fields.length === 0) return null;
  const extras: Extras = { checks, output, fields: {} };
  for (const { name, value } of fields) extras.fields[name] = value;
  return packText(JSON.stringify(extras));
}

export function unpackExtras(body: Uint8Array): Extras {
  return JSON.parse(unpackText(body)) as Extras;
}
