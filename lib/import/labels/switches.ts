// A condition that is logged as a switch, such as `with_skill: false`.
import { NONE } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import { readBoolean } from "../values";

const ON = /^(?:with|use[sd]?|using|has|enable).|.(?:enabled|used|loaded)$|^skills?(?:on)?$/;
const OFF = /^(?:is)?(?:without|disable|noskill|baseline$|control$|vanilla$)|.disabled$|^skills?off$/;

/**
 * The interface that a true or false under this name stands for: `none` without skills, and otherwise the switch's
 * name. Undefined for any other value. Only a name that says that it is a switch makes 0 and 1 such values.
 */
export function interfaceOfSwitch(path: string, value: unknown): string | undefined {
  const truth = readBoolean(value);
  if (truth === undefined && ![0, 1, "0", "1"].includes(value as string)) return undefined;
  const name = path.slice(path.lastIndexOf(".") + 1);
  const isSet = truth ?? Number(value) === 1;
  if (OFF.test(foldName(name))) return isSet ? NONE : "with_skill";
  if (ON.test(foldName(name))) return isSet ? name : NONE;
  return truth === false ? NONE : undefined;
}
