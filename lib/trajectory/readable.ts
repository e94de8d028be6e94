import type { Step } from "@/lib/study/episode";
import { inert } from "@/lib/text/inert";
import { masked } from "@/lib/secrets/mask";
import { STEP_FIELDS } from "./terms";

// A quick test that spares nearly all text the slower cleaning.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;

/** Separators become line feeds: dropping one would join two words, which hides both from search and from masking. */
export function clean(text: string): string {
  return CONTROL.test(text) ? inert(text.replace(/\r\n?|[\0\v\f]/g, "\n")) : text;
}

/**
 * Steps as they are shown, searched and compared: without terminal escapes, and then with secrets masked. In the other
 * order, a key that a colour code splits would be put together again after masking had missed it.
 */
export function readableSteps(steps: readonly Step[]): Promise<Step[]> {
  return masked(
    steps.map((step) => {
      const cleaned = { ...step };
      for (const field of STEP_FIELDS) if (step[field]) cleaned[field] = clean(step[field]);
      return cleaned;
    }),
  );
}

/** The same for other log text, such as a task, an error or a context. */
export function readableTexts(texts: readonly (string | null)[]): Promise<(string | null)[]> {
  return masked(texts.map((text) => text && clean(text)));
}
