import { factorsKey, valueOf, withoutFactor, type Factors } from "@/lib/study/condition";
import { ABSENT } from "@/lib/study/factor";

/** What a page shows of the selection. */
export interface Scope {
  /** The block that it is about. Without one it shows all that the filters select. */
  block?: Factors | null;
  /** Those that it could show instead. */
  blocks?: readonly Factors[];
  /** The factors of which it shows every value all the same. */
  spans?: readonly string[];
  /** A factor that it lays along an axis, so that no value of it can be chosen. */
  axis?: string;
  /** Whether it rests on the reward, whatever metric the address names. */
  onReward?: boolean;
  /** The factors of which it shows only these values, whatever more the filters allow. */
  narrows?: Readonly<Record<string, string[]>>;
  /** A factor that it holds at one value unless the address has this switch. */
  widens?: { factor: string; option: string };
}

export const WHOLE_SELECTION: Scope = {};

/** Only what the control needs of a view, since it is sent to the browser. */
export function scopeOf({ block, blocks }: Pick<Scope, "block" | "blocks">): Scope {
  return { block, blocks };
}

/** For conditions that may come from outside the block: their values where they agree, and every value where not. */
export function scopeOfSides(
  { block, blocks }: { block: Factors; blocks: Factors[] },
  sides: readonly Factors[],
): Scope {
  const stated = Object.keys(block).map(
    (name) => [name, [...new Set(sides.flatMap((side) => side[name] ?? []))]] as const,
  );
  return {
    blocks,
    block: Object.fromEntries(stated.map(([name, values]) => [name, values.length === 1 ? values[0]! : block[name]!])),
    spans: stated.filter(([, values]) => values.length > 1).map(([name]) => name),
  };
}

/** The key of the block with this value that is most like the one shown. Earlier factors count for more. */
export function blockWith({ block, blocks = [] }: Scope, name: string, value: string): string {
  const agreement = (other: Factors): string =>
    Object.keys(block!)
      .map((each) => Number(other[each] === block![each]))
      .join("");
  const [nearest] = blocks
    .filter((other) => valueOf(other, name) === value)
    .sort((left, right) => agreement(right).localeCompare(agreement(left)));
  return factorsKey(nearest ?? (value === ABSENT ? withoutFactor(block!, name) : { ...block, [name]: value }));
}
