import type { ReactElement } from "react";
import { PageError } from "@/components/shell/page-error";
import { PageFrame } from "@/components/shell/page-frame";
import { WHOLE_SELECTION } from "@/components/shell/selection/scope";
import { isUserError } from "@/lib/system/errors";
import { experimentRequest, type ExperimentRequest, type SearchParams } from "./request";

interface PageProps {
  params: Promise<Record<string, string>>;
  searchParams: Promise<SearchParams>;
}

/** Pages get their path segments still encoded, unlike routes. */
export function decodedParams(params: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, decodeURIComponent(value)]));
}

/** A page of an experiment. Next hides the message of a thrown error, so a refusal is rendered here instead. */
export function experimentPage(
  render: (request: ExperimentRequest) => Promise<ReactElement>,
): (props: PageProps) => Promise<ReactElement> {
  return async function ExperimentPage({ params, searchParams }) {
    return experimentRequest(decodedParams(await params), await searchParams)
      .then(render)
      .catch((error: unknown) => {
        if (!isUserError(error)) throw error;
        return (
          <PageFrame scope={WHOLE_SELECTION}>
            <PageError message={error.message} />
          </PageFrame>
        );
      });
  };
}
