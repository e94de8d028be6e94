import type { Labels } from "@/lib/analysis/causes/causes";
import type { BehaviourRow } from "@/lib/analysis/behaviours/changes";
import type { SkillUse } from "@/lib/analysis/behaviours/skill-use";
import type { Block } from "@/lib/analysis/blocks";
import type { CheckMatrix } from "@/lib/analysis/checks/matrix";
import type { Selection } from "@/lib/analysis/selection";
import type { Finding } from "@/lib/study/finding";
import type { AnalysisOptions } from "@/lib/study/options";
import type { Replay } from "@/lib/study/replay";
import type { Table } from "./column";

export interface TableRequest {
  selection: Selection;
  /** Only those that the table lists are ever set. */
  options: AnalysisOptions;
  /** What only the database knows. */
  stored: {
    labels(): Promise<Labels>;
    replay(): Promise<Replay>;
    checks(block: Block): Promise<CheckMatrix>;
    behaviours(block: Block): Promise<BehaviourRow[]>;
    skillUses(block: Block): Promise<SkillUse[]>;
    /** Signs that a block did not test what it was meant to. */
    warnings(block: Block): Promise<Finding[]>;
  };
}

/** The default export of each file in `definitions`. */
export interface TableDefinition {
  build(request: TableRequest): Table<unknown> | Promise<Table<unknown>>;
  /** What the data lacks when there are no rows. */
  empty: string;
  /** `baseline` refuses a selection without one. `interface` compares interfaces on their reward, and nothing else. */
  needs?: "baseline" | "interface";
  /** Each row depends on every interface, so `--interface` cannot leave any out. */
  whole?: true;
}

export const NOTHING_TO_COMPARE = "A comparison needs two conditions that differ only in the compared factor.";
