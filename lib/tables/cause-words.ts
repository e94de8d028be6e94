// What the page, the table and the figure of causes say of their labels.
import type { Agreement } from "@/lib/analysis/causes/agreement";
import type { Causes } from "@/lib/analysis/causes/causes";
import { PEOPLE } from "@/lib/analysis/causes/labels";
import { counted, formatList, formatNumber } from "@/lib/text/format";

export const UNLABELLED = "(unlabelled)";

/** `Model-labelled by glm-5`. */
export function creditOf(source: string): string {
  return source === PEOPLE ? "Tagged by people" : `Model-labelled by ${source}`;
}

export function provenanceSentence({ source, confirmed, corrected, reviewed }: Causes): string {
  if (source === PEOPLE) {
    const seen = reviewed > 0 ? `, on ${counted(reviewed, "task")} in review of a model's label` : "";
    return `Causes were tagged by people${seen}.`;
  }
  const verdicts = [
    confirmed > 0 && `confirmed ${formatNumber(confirmed)}`,
    corrected > 0 && `corrected ${formatNumber(corrected)}`,
  ];
  const said = formatList(verdicts.filter((verdict) => verdict !== false));
  const checked = said && ` People ${said} of the labels${corrected > 0 ? ", and their corrections are counted" : ""}.`;
  return `Causes are model-labelled by ${source}, each with a quotation found in the log.${checked}`;
}

export function agreementSentence({ model, episodes, agreed, kappa, reviewed, ambiguous }: Agreement): string {
  const several = ambiguous > 0 ? ` Left out, as people gave several causes: ${counted(ambiguous, "episode")}.` : "";
  if (episodes === 0) return `No label by ${model} has been checked against a person's.${several}`;
  const statistic = kappa === null ? "is undefined, with only one cause" : `= ${formatNumber(kappa, 2)}`;
  const seen = reviewed > 0 ? ` On ${formatNumber(reviewed)} of them, the person was reviewing the model's label.` : "";
  return `Before any correction, ${model} agrees with people on ${formatNumber(agreed)} of ${counted(episodes, "episode")} (Cohen's kappa ${statistic}).${seen}${several}`;
}

/** The source's own agreement, or for people every one that can be stated. */
export function agreementsShown({ source, agreements }: Causes): Agreement[] {
  return agreements.filter(({ model, episodes }) => (source === PEOPLE ? episodes > 0 : model === source));
}
