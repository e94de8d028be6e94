import { formatNumber } from "@/lib/text/format";
import { loadTokenCounter } from "./tokens";

const OVERRIDE_VARIABLE = "SKILLALIGN_ALLOW_CUT_PROMPTS";

/** No context window is smaller, so a lower count is a placeholder. */
const SMALLEST_WINDOW = 256;
// The model's tokenizer is not ours and may be thriftier. A count that sits on a window's size needs less of a gap.
const [SHORT, SHORT_AT_WINDOW] = [0.6, 0.85];
const WINDOW_SLACK = 4;

/**
 * Ollama answers a prompt that overflows its window from a part of it, and says so only by its count of prompt tokens:
 * the window, or half of it. Null unless the count is too low for these texts.
 */
export async function whyCut(texts: readonly string[], read: number | null): Promise<string | null> {
  if (read === null || read < SMALLEST_WINDOW || process.env[OVERRIDE_VARIABLE] === "1") return null;
  const count = await loadTokenCounter();
  const sent = texts.reduce((total, text) => total + count(text), 0);
  const atWindow = Math.abs(read - 2 ** Math.round(Math.log2(read))) <= WINDOW_SLACK;
  if (read >= sent * (atWindow ? SHORT_AT_WINDOW : SHORT)) return null;
  return (
    `read only ${formatNumber(read)} of about ${formatNumber(sent)} prompt tokens, so it seems to have cut the prompt. ` +
    `Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH), or set ${OVERRIDE_VARIABLE}=1 if it only miscounts.`
  );
}
