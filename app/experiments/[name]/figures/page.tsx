import type { Metadata } from "next";
import { experimentPage } from "@/app/experiment-page";
import { withSelection } from "@/app/request";
import { FiguresPage } from "@/components/figures/figures-page";
import { whyEmpty } from "@/lib/analysis/selection";
import { isUserError, UserError } from "@/lib/system/errors";
import { FIGURES, PAPER_TABLES } from "@/lib/views/figures/output-kinds";
import { figuresView, outputChoices, type FiguresView, type OutputChoices } from "@/lib/views/figures/page";
import { savedLinks } from "@/lib/views/figures/saved";
import { warmPrinter } from "@/worker/warm-printer";

export const metadata: Metadata = { title: "Figures" };

export default experimentPage(async (request) => {
  warmPrinter();
  const { experiment, query } = request;
  // What is saved, and as many of the settings as can be, stay on the page so that a fault can be put right.
  let choices: OutputChoices | null = null;
  let result: FiguresView | string;
  try {
    const { selection } = await withSelection(request);
    const reason = whyEmpty(selection);
    if (reason !== null) throw new UserError(reason);
    choices = await outputChoices(experiment, selection, query);
    result = await figuresView(experiment, selection, query);
  } catch (error) {
    if (!isUserError(error)) throw error;
    result = error.message;
  }
  const kinds = { figures: FIGURES, tables: PAPER_TABLES };
  return <FiguresPage kinds={kinds} saved={await savedLinks(experiment)} choices={choices} result={result} />;
});
