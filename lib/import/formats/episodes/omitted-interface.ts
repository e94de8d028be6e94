// JSON can leave a field out where a table would have a blank cell, and the two must mean the same.
import { textChunks } from "@/lib/import/files/text";
import { sourceOf, type Rules, type Shape } from "@/lib/import/labels/labelling";
import { openShaped } from "@/lib/import/shapes/open";
import { fieldsOf } from "@/lib/import/to-episode";
import { foldName } from "@/lib/study/names";
import type { Candidate, LogEntry, RawRecord } from "../importer";

const interfaceOf = (record: Pick<RawRecord, "native">, rules: Rules): unknown =>
  fieldsOf(record, rules).fields.interface;

/** Much quicker than parsing, and most files that omit the field never spell it. */
async function spellsKey(file: string, name: string): Promise<boolean> {
  const key = new RegExp(`${[...foldName(name)].join("[ _.-]?")}"\\s*:`, "i");
  let tail = "";
  for await (const chunk of textChunks(file)) {
    if (key.test(tail + chunk)) return true;
    tail = chunk.slice(-500);
  }
  return false;
}

async function anyNamesInterface(candidate: Candidate, rules: Rules, shape: Shape): Promise<boolean> {
  if (!(await spellsKey(candidate.path, sourceOf("interface", rules).split(".").at(-1)!))) return false;
  for await (const entry of (await openShaped(candidate, rules, shape, false)).entries) {
    if (entry.kind !== "record") continue;
    const { task_id, interface: named } = fieldsOf({ native: entry.value }, rules).fields;
    if (task_id !== undefined && (named ?? "") !== "") return true;
  }
  return false;
}

/**
 * Gives a blank interface to each record that omits it while another in its file, before or after it, has one. There
 * is something to wait for only at the first such record.
 */
export function omittedAsBlank(
  candidate: Candidate,
  rules: Rules,
  shape: Shape,
): (entry: LogEntry) => LogEntry | Promise<LogEntry> {
  let isExpected: boolean | undefined;
  const isRuled = rules.interface !== undefined;
  return function filled(entry): LogEntry | Promise<LogEntry> {
    if (isExpected === false || entry.kind !== "record") return entry;
    if ((!isRuled && entry.native.interface !== undefined) || interfaceOf(entry, rules) !== undefined) return entry;
    if (isExpected) return { ...entry, native: { ...entry.native, [sourceOf("interface", rules)]: null } };
    // Damage is reported where the reading itself comes to it.
    return anyNamesInterface(candidate, rules, shape)
      .catch(() => false)
      .then((found) => {
        isExpected = found;
        return filled(entry);
      });
  };
}
