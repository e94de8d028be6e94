// The bars of the tasks that moved each way.
import type { NumberAxis } from "@/lib/charts/layout/axis";
import type { Canvas } from "@/lib/charts/layout/canvas";
import type { Drawing, Frame } from "@/lib/charts/layout/cell";
import { rowBar, rowBox, rowNote, zeroRule } from "@/lib/charts/layout/row-marks";
import type { Range, Stroke } from "@/lib/charts/layout/scene";
import { widest } from "@/lib/charts/layout/text";
import { signOf, type Metric } from "@/lib/study/metric";
import { counted, formatCount } from "@/lib/text/format";
import { movementWords, type MovementWords } from "@/lib/text/verdict";
import type { ForestRow, TransferPanel } from "./chart";

export function chanceStroke({ palette, hairline }: Canvas): Stroke {
  return { color: palette.ink, width: 2 * hairline };
}

/** Helped and hurt are the words for shares of episode pairs, so whole tasks that differ from those rose and fell. */
export function countWords(metric: Metric, whole = false): MovementWords {
  if (!whole) return movementWords(metric);
  const [Helped, Hurt] = signOf(metric) > 0 ? (["Rose", "Fell"] as const) : (["Fell", "Rose"] as const);
  return { ...movementWords(metric), Helped, Hurt, helped: Helped.toLowerCase(), hurt: Hurt.toLowerCase() };
}

/** The gap on each side of a count, in ems. */
const COUNT_GAP = 0.35;

/** Hurt runs to the left and helped to the right. The padding is the room for their numbers. */
export function countAxis(canvas: Canvas, rows: readonly ForestRow[], title: string): NumberAxis {
  const most = (read: (row: ForestRow) => number): number => rows.reduce((max, row) => Math.max(max, read(row)), 1);
  const room = (read: (row: ForestRow) => number): number =>
    widest(
      rows.map((row) => formatCount(read(row))),
      canvas.font.note,
      canvas.measure,
    ) +
    2 * COUNT_GAP * canvas.font.note;
  return {
    title,
    extent: [-most((row) => Math.max(row.hurt, row.hurtByChance ?? 0)), most((row) => row.helped)],
    padding: [room((row) => row.hurt), room((row) => row.helped)],
    ticks: [],
  };
}

/** The numbers stand between the bars, at their bases: at the outer end, one would read as the chance tick's label. */
export function drawCounts(
  canvas: Canvas,
  { rows }: TransferPanel,
  axis: NumberAxis,
  frame: Frame,
  { Hurt, Helped }: MovementWords,
): Drawing {
  const [left, right] = frame.x.domain() as Range;
  const gap = COUNT_GAP * canvas.font.note;
  const [hurtBase, helpedBase] = [left - axis.extent[0], right - axis.extent[1]];
  const tie = { color: canvas.palette.axis, width: canvas.hairline };
  const paired = rows.map((row, at) => ({ ...row, at })).filter(({ delta }) => delta !== null);
  return {
    bars: paired.flatMap(({ compared: name, hurt, helped, at }) => [
      rowBar(canvas, frame, at, [hurtBase - hurt, hurtBase], name, "solid"),
      rowBar(canvas, frame, at, [helpedBase, helpedBase + helped], name, "tint"),
    ]),
    rules: [
      zeroRule(canvas, frame),
      // A tick beyond the end of its bar is tied to it, lest it seem to belong to the next column.
      ...paired.flatMap(({ hurt, hurtByChance: chance, at }) =>
        chance === null || chance <= hurt
          ? []
          : [{ x: [hurtBase - chance, hurtBase - hurt] as Range, y: [at, at] as Range, stroke: tie }],
      ),
      ...paired.flatMap(({ hurtByChance: chance, at }) =>
        chance === null
          ? []
          : [
              {
                x: [hurtBase - chance, hurtBase - chance] as Range,
                y: [at - 0.42, at + 0.42] as Range,
                stroke: chanceStroke(canvas),
              },
            ],
      ),
    ],
    labels: paired.flatMap(({ hurt, helped, at }) => [
      rowNote(canvas, frame, at, formatCount(hurt), frame.x(0) - gap, "end"),
      rowNote(canvas, frame, at, formatCount(helped), frame.x(0) + gap, "start"),
    ]),
    targets: paired.flatMap(({ title, hurt, helped, hurtByChance, tasks, at, ...links }) => {
      const of = `of ${counted(tasks, "task")}`;
      const chance = hurtByChance === null ? [] : [`Rerunning the baseline would hurt ${formatCount(hurtByChance)}`];
      return [
        {
          box: rowBox(frame, at, [left, 0]),
          title,
          facts: [`${Hurt} ${formatCount(hurt)} ${of}`, ...chance],
          link: links.hurtLink,
        },
        {
          box: rowBox(frame, at, [0, right]),
          title,
          facts: [`${Helped} ${formatCount(helped)} ${of}`],
          link: links.helpedLink,
        },
      ];
    }),
  };
}
