// What the preview's form holds, and the request that it makes.
import type { PreviewRequest } from "@/lib/actions/upload/plan";
import type { UploadProposal } from "@/lib/actions/upload/proposal";
import { EACH_ITEM, SHAPE_NAMES, STEP_FIELDS, tablesIn, withTables } from "@/lib/import/labels/shape-options";
import type { FieldChoice } from "@/lib/study/field";
import type { FactorDraft } from "./factor-options";
import type { Mapping } from "./field-mapping";

export interface Settings extends Mapping, FactorDraft {
  experiment: string;
  keepEarlier: boolean;
  forget: boolean;
}

export function firstSettings(experiment: string, proposal: UploadProposal | null): Settings {
  const { set = {}, map = {}, pattern = [], join, ...shapes } = proposal?.options ?? {};
  return {
    experiment,
    keepEarlier: false,
    forget: false,
    set: Object.fromEntries(Object.entries(set).map(([name, value]) => [name, String(value)])),
    map,
    pattern: pattern[0] ?? "",
    shapes: { ...shapes, join: tablesIn(join).join("\n") },
    roles: Object.fromEntries(proposal?.factors.map((name) => [name, "factor"]) ?? []),
    newName: "",
    newValue: "",
  };
}

export const combinesRewards = ({ shapes, map }: Pick<Mapping, "shapes" | "map">): boolean =>
  shapes.rows === "steps" || Boolean(map.reward?.includes(EACH_ITEM));

export function requestOf({ set, map, pattern, shapes, roles, newName, newValue, ...rest }: Settings): PreviewRequest {
  // What was typed for a table of steps is hidden, and so left out, while the rows are no steps.
  const hidden: readonly string[] = [
    ...(shapes.rows === "steps" ? [] : STEP_FIELDS),
    ...(combinesRewards({ shapes, map }) ? [] : ["reward_of"]),
  ];
  const filled = (values: [string, string | undefined][]): Record<string, string> =>
    Object.fromEntries(values.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])));
  const shown = (values: [string, string | undefined][]): Record<string, string> =>
    filled(values.filter(([name]) => !hidden.includes(name)));
  const having = (role: FieldChoice): string[] => Object.keys(roles).filter((name) => roles[name] === role);
  return {
    ...rest,
    ...shown(SHAPE_NAMES.map((name) => [name, shapes[name]])),
    join: withTables(shapes.join?.split("\n").map((table) => table.trim())),
    set: filled(Object.entries(newName.trim() ? { ...set, [newName.trim()]: newValue } : set)),
    map: shown(Object.entries(map)),
    pattern: pattern.trim(),
    factor: having("factor"),
    pool: having("pooled"),
  };
}
