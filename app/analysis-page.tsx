import type { ReactElement } from "react";
import { PageFrame } from "@/components/shell/page-frame";
import { WHOLE_SELECTION } from "@/components/shell/selection/scope";
import { NothingSelected } from "@/components/study/nothing-selected";
import { whyEmpty } from "@/lib/analysis/selection";
import { experimentPage } from "./experiment-page";
import { withSelection, type SelectionRequest } from "./request";

/** A page that needs the address to select something, and says why when it does not. */
export function analysisPage(
  title: string,
  render: (request: SelectionRequest) => Promise<ReactElement> | ReactElement,
): ReturnType<typeof experimentPage> {
  return experimentPage(async (given) => {
    const request = await withSelection(given);
    const reason = whyEmpty(request.selection);
    return reason === null ? (
      render(request)
    ) : (
      <PageFrame scope={WHOLE_SELECTION}>
        <NothingSelected title={title} reason={reason} />
      </PageFrame>
    );
  });
}
