import { UNLABELLED } from "@/lib/tables/cause-words";
import { counted, formatNumber, formatShare } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { NumberAxis } from "../../layout/axis";
import { panelTitles, valueOn, type Canvas } from "../../layout/canvas";
import { chunks, type Cell, type Drawing, type Frame } from "../../layout/cell";
import { layOutGrid } from "../../layout/grid";
import { rowBar, rowBox, rowNote, zeroRule } from "../../layout/row-marks";
import type { Range, Scene } from "../../layout/scene";
import type { CausesChart, CausesPlot } from "./chart";

export default function layOutCauses({ panels, causes, compare, credit }: CausesChart, canvas: Canvas): Scene {
  const most = Math.max(1, ...panels.flatMap(({ plots }) => plots.flatMap(({ bars }) => bars.map((bar) => bar.tasks))));
  const { hurt: word, Hurt } = movementWords(panels[0]!.metric);
  const em = canvas.font.note;
  const x: NumberAxis = {
    title: `${Hurt} tasks`,
    extent: [0, most],
    padding: [0, canvas.measure(formatNumber(most), em) + 0.5 * em],
    ticks: [],
  };
  const y = { rows: causes.map((cause) => cause ?? UNLABELLED) };

  const draw = ({ compared, hurt, bars }: CausesPlot, frame: Frame): Drawing => ({
    bars: bars.flatMap(({ tasks }, row) =>
      tasks > 0 ? rowBar(canvas, frame, row, [0, tasks], compared, causes[row] === null ? "hollow" : "solid") : [],
    ),
    rules: [zeroRule(canvas, frame)],
    labels: bars.map(({ tasks }, row) => ({
      ...rowNote(canvas, frame, row, formatNumber(tasks), frame.x(tasks) + 0.35 * em, "start"),
      color: tasks > 0 ? canvas.palette.ink : canvas.palette.muted,
    })),
    targets: bars.flatMap(({ tasks, link }, row) =>
      tasks === 0
        ? []
        : {
            box: rowBox(frame, row, frame.x.domain() as Range),
            title: `${valueOn(canvas, compare, compared)} · ${y.rows[row]}`,
            facts: [`${formatNumber(tasks)} of ${counted(hurt, `${word} task`)} (${formatShare(tasks / hurt)})`],
            link,
          },
    ),
  });

  const titles = panelTitles(canvas, panels);
  const grid = panels.flatMap(({ plots }, panel) => {
    const cells = plots.map((plot, at): Cell => ({
      heading: at === 0 ? { text: titles[panel]!, span: Math.min(plots.length, canvas.columns) } : undefined,
      title: `${valueOn(canvas, compare, plot.compared)} (${formatNumber(plot.hurt)})`,
      x,
      y,
      draw: (frame) => draw(plot, frame),
    }));
    return chunks(cells, canvas.columns).map((line) => ({ cells: line }));
  });
  return layOutGrid(canvas, grid, credit ? [[{ text: credit }]] : []);
}
