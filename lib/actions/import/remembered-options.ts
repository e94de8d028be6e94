// The options of an import stay with its logs: at their path, below a parent that is imported later, and where they move.
import path from "node:path";
import type { ImportRow } from "@/lib/db/imports";
import type { KnownLog } from "@/lib/db/logs";
import { isInside, placesAbove } from "@/lib/import/files/walk";
import { labellingSchema, layerOf, type Labelling } from "@/lib/import/labels/labelling";
import { NO_OPTIONS, withOptions } from "@/lib/import/labels/merge-options";
import { getOrSet, groupBy } from "@/lib/system/collections";
import { type Memory, type Recognition } from "./recognise";
import { runAt } from "./relocate";

export const labellingIn = (row: ImportRow): Labelling => labellingSchema.parse(JSON.parse(row.options));
const hasOptions = (row: ImportRow): boolean => row.options !== NO_OPTIONS;

/** Every path with options, as this import leaves them. */
export class RememberedOptions {
  private readonly rows: Map<string, ImportRow>;
  /** Those that this import made or changed. */
  readonly changed = new Set<ImportRow>();
  private order: number;
  /** Whether any path has had options. Most imports have none, and ask for each file. */
  private hasAny: boolean;

  constructor(
    private readonly memory: Memory,
    private readonly now: Date,
  ) {
    const { home } = memory;
    this.rows = new Map(memory.imports.map(({ id: _, ...row }) => [row.path, { ...row, home, importedAt: now }]));
    this.hasAny = memory.imports.some(hasOptions);
    this.order = memory.imports.reduce((last, row) => Math.max(last, row.optionsOrder), 0);
  }

  private rowAt(origin: string): ImportRow {
    const blank = { path: origin, options: NO_OPTIONS, optionsOrder: 0, home: this.memory.home, importedAt: this.now };
    return getOrSet(this.rows, origin, () => blank);
  }

  private store(origin: string, options: string, optionsOrder: number): void {
    const row = this.rowAt(origin);
    this.hasAny ||= options !== NO_OPTIONS;
    if (row.options !== options || row.optionsOrder !== optionsOrder) {
      this.changed.add(Object.assign(row, { options, optionsOrder }));
    }
  }

  /** Adds to those that the path has, and makes them beat all others. */
  give(origin: string, labelling: Labelling): void {
    if (JSON.stringify(labelling) === NO_OPTIONS) return;
    const row = this.rowAt(origin);
    const options = JSON.stringify(withOptions(labellingIn(row), labelling));
    if (options !== row.options || row.optionsOrder < this.order) this.store(origin, options, ++this.order);
  }

  forget(origin: string): void {
    for (const row of this.rows.values()) {
      if (hasOptions(row) && isInside(origin, row.path)) this.store(row.path, NO_OPTIONS, 0);
    }
  }

  /** The rows whose options hold for a file, the strongest last. */
  over(origin: string): ImportRow[] {
    if (!this.hasAny) return [];
    const above = [...placesAbove(origin)].flatMap((place) => this.rows.get(place) ?? []).filter(hasOptions);
    return above.reverse().sort((left, right) => left.optionsOrder - right.optionsOrder);
  }

  /** The import that a log is listed under: the nearest with options, or else the path that was asked for. */
  holderOf(origin: string, root: string): ImportRow {
    const nearest = this.over(origin).sort((left, right) => right.path.length - left.path.length)[0];
    return nearest ?? this.rowAt(root);
  }

  /** Gives files that were moved or copied the options of the logs that they were. */
  follow({ moves, copies }: Pick<Recognition, "moves" | "copies">): void {
    const pairs = [...moves, ...Array.from(copies, ([origin, log]) => [log, origin] as const)];
    const leaving = pairs.flatMap(([log, to]) =>
      this.over(log.path)
        .filter((row) => !isInside(row.path, to))
        .map((row) => ({ row, log, to })),
    );
    const byRow = [...groupBy(leaving, ({ row }) => row)].sort(
      ([left], [right]) => left.optionsOrder - right.optionsOrder,
    );
    for (const [row, own] of byRow) {
      for (const [place, labelling] of this.placesFor(row, own)) {
        this.store(place, JSON.stringify(withOptions(labellingIn(this.rowAt(place)), labelling)), row.optionsOrder);
      }
      // What is written next to a path that all logs have left is in their format, and may be of another condition.
      const stays = (log: KnownLog): boolean => log.kept > 0 && !moves.has(log) && isInside(row.path, log.path);
      if (![...this.memory.logs.values()].some(stays)) {
        this.store(row.path, JSON.stringify({ ...labellingIn(row), set: {} }), row.optionsOrder);
      }
    }
  }

  /** A folder that has moved whole takes its options along. Otherwise each run takes what they came to for it. */
  private placesFor(row: ImportRow, own: readonly { log: KnownLog; to: string }[]): [string, Labelling][] {
    const labelling = labellingIn(row);
    const below = (log: KnownLog): string => log.path.slice(row.path.length);
    const root = own[0]!.to.slice(0, own[0]!.to.length - below(own[0]!.log).length);
    const leavers = new Set(own.map(({ log }) => log));
    const isBystander = (log: KnownLog): boolean =>
      log.kept > 0 && !log.gone && !leavers.has(log) && (isInside(row.path, log.path) || isInside(root, log.path));
    const isWhole =
      own.every(({ log, to }) => to === root + below(log)) && ![...this.memory.logs.values()].some(isBystander);
    if (isWhole) return [[root, labelling]];

    const { match } = layerOf(labelling, [row.path, path.dirname(row.path)], "--set or --map");
    // Parts are told apart only by their pattern, which holds nowhere but at the top of their folder.
    if (own.some(({ log }) => match(log.path)?.part)) {
      return own.every(({ log, to }) => to === root + below(log)) ? [[root, labelling]] : [];
    }
    const frozen = own.map(({ log, to }) => ({
      run: runAt(log, to),
      to,
      labelling: {
        ...labelling,
        pattern: [],
        set: { ...(match(log.path) as Record<string, string> | null), ...labelling.set },
      },
    }));
    return [...groupBy(frozen, ({ run }) => run)].flatMap(([run, logs]): [string, Labelling][] =>
      new Set(logs.map((each) => JSON.stringify(each.labelling))).size === 1
        ? [[run, logs[0]!.labelling]]
        : logs.map((each) => [each.to, each.labelling]),
    );
  }
}
