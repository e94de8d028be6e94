import { readRecords } from "@/lib/import/files/records";
import { parseCard, type Card } from "@/lib/skills/card";
import { formatProblem, type Problem } from "@/lib/study/problem";
import { messageOf, UserError } from "@/lib/system/errors";

/** Refuses a bad card, or a second one with the same id: a missing card would silently change a run's library. */
export async function readWholeCardsFile(file: string): Promise<Card[]> {
  const cards: Card[] = [];
  const problems: Problem[] = [];
  const lines = new Map<string, number>();
  try {
    for await (const entry of readRecords(file, { expected: ["id", "full", "hint"] })) {
      if (entry.kind === "waiting") continue;
      const reject = (message: string): void =>
        void problems.push({ severity: "error", file, line: entry.line, message });
      const parsed = entry.kind === "bad" ? { problem: entry.message } : parseCard(entry.value);
      if ("problem" in parsed) reject(parsed.problem);
      else if (lines.has(parsed.card.id)) {
        reject(`the id "${parsed.card.id}" is already on line ${lines.get(parsed.card.id)}`);
      } else {
        lines.set(parsed.card.id, entry.line);
        cards.push(parsed.card);
      }
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).errno ? error : new UserError(`${file}: ${messageOf(error)}`);
  }
  if (problems.length > 0) throw new UserError(problems.slice(0, 10).map(formatProblem).join("\n"));
  return cards;
}
