import { markMetric } from "./behaviour";
import { findNamed } from "./names";

/**
 * The names in lists such as `steps,tag:1,5`. A comma belongs to the name where a metric has it there, and to a tag or
 * a behaviour unless another metric follows.
 */
export function metricsListed(metrics: readonly { name: string }[], lists: readonly string[]): string[] {
  return lists.flatMap((list) => {
    const pieces = list.split(",");
    const names: string[] = [];
    for (let at = 0; at < pieces.length; at++) {
      const upTo = (last: number): string => pieces.slice(at, last + 1).join(",");
      const last = pieces.findLastIndex((_, each) => each >= at && findNamed(metrics, upTo(each).trim()));
      const name = upTo(Math.max(at, last));
      const goesOn = last === -1 && name.trim() && !markMetric(name.trim()) && markMetric(names.at(-1)?.trim() ?? "");
      names.push(goesOn ? `${names.pop()},${name}` : name);
      at = Math.max(at, last);
    }
    return names.map((name) => name.trim()).filter(Boolean);
  });
}
