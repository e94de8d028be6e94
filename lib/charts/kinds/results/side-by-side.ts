import type { Panel } from "@/lib/charts/chart";
import { factorsKey, withoutFactor } from "@/lib/study/condition";
import { groupBy } from "@/lib/system/collections";

/** For each plot, the blocks that differ only in `group`. */
export function sideBySide<Block extends Pick<Panel, "factors">>(blocks: readonly Block[], group: string): Block[][] {
  return [...groupBy(blocks, ({ factors }) => factorsKey(withoutFactor(factors, group))).values()];
}

/** The least room for one mean in a group, and the room for a plot's y axis, in ems. */
export const [MARK_WIDTH, AXIS_WIDTH] = [0.8, 5];
