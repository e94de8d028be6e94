import { captionOf } from "@/lib/tables/paper/captions";
import { causeEvidence } from "@/lib/tables/paper/cause-evidence";
import type { OutputRequest } from "@/lib/tables/paper/request";
import { movementWords } from "@/lib/text/verdict";
import type { CaptionedChart } from "../../chart";
import { CAUSES_DRAWN, causesChart } from "./build";
import type { CausesChart } from "./chart";

export default async function causesFigure(request: OutputRequest): Promise<CaptionedChart<CausesChart>> {
  const { causes, rows, title, method } = await causeEvidence(request);
  const met = new Set(rows.flatMap(({ cause, cells }) => (cells.length > 0 ? (cause ?? []) : []))).size;
  return {
    chart: causesChart(request.selection, causes, rows),
    caption: captionOf(request, [
      title,
      `Bars count tasks, out of the ${movementWords(request.selection.metric).hurt} tasks in parentheses.`,
      met > CAUSES_DRAWN && `The ${CAUSES_DRAWN} commonest of ${met} causes are shown.`,
      ...method,
    ]),
  };
}
