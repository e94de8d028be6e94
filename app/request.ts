import type { Selection } from "@/lib/analysis/selection";
import { queryOf } from "@/lib/study/links";
import type { SelectionOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { isUserError, UserError } from "@/lib/system/errors";
import { openExperiment, type Experiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";

/** The database that the CLI started this server on. */
export function databaseLocation(): string {
  return process.env.SKILLALIGN_DB!;
}

/** Whether the server refuses every change. */
export function isReadOnly(): boolean {
  return process.env.SKILLALIGN_READ_ONLY === "1";
}

export type SearchParams = Record<string, string | string[] | undefined>;

/** What every page and route of an experiment starts from. */
export interface ExperimentRequest {
  experiment: Experiment;
  options: SelectionOptions;
  /** The whole query. Validate a page's own options with `parseOptions`. */
  query: SearchParams;
  /** The path's other dynamic segments. */
  params: Record<string, string>;
}

export async function experimentRequest(
  params: Record<string, string>,
  query: SearchParams,
): Promise<ExperimentRequest> {
  const experiment = await openExperiment(databaseLocation(), params.name);
  return { experiment, options: selectionOptions(query), query, params };
}

export type Route = (request: Request, context: { params: Promise<Record<string, string>> }) => Promise<Response>;

/** A route that answers with JSON, or with the `Response` that the handler returns. A refusal is `{ error }`. */
export function route(handle: (request: Request, params: Record<string, string>) => Promise<unknown>): Route {
  const headers = { "cache-control": "no-store" };
  return async (request, context) => {
    try {
      const result = await handle(request, await context.params);
      return result instanceof Response ? result : Response.json(result ?? null, { headers });
    } catch (error) {
      if (!isUserError(error)) throw error;
      return Response.json({ error: error.message }, { status: error.status, headers });
    }
  };
}

export function experimentRoute(
  handle: (context: ExperimentRequest & { request: Request }) => Promise<unknown>,
): Route {
  return route(async (request, params) => {
    const query = queryOf(new URL(request.url).searchParams);
    return handle({ ...(await experimentRequest(params, query)), request });
  });
}

export interface SelectionRequest extends ExperimentRequest {
  selection: Selection;
}

export async function withSelection<Given extends ExperimentRequest>(given: Given): Promise<Given & SelectionRequest> {
  return { ...given, selection: await loadSelection(given.experiment, given.options, given.query) };
}

/** A route that analyses what its query selects. */
export function selectionRoute(handle: (context: SelectionRequest & { request: Request }) => unknown): Route {
  return experimentRoute(async (context) => handle(await withSelection(context)));
}

export const MAX_JSON_BYTES = 1 << 20;

/** A small JSON body, not yet validated. */
export async function jsonBody(request: Request): Promise<unknown> {
  const length = request.headers.get("content-length");
  if (length === null) throw new UserError("The request must state its Content-Length.", 411);
  if (Number(length) > MAX_JSON_BYTES) throw new UserError("The request is larger than 1 MB.", 413);
  return request.json().catch(() => Promise.reject(new UserError("The request's body is not JSON.")));
}

/** A response that the browser saves as a file. */
export function download(body: BodyInit, type: string, fileName: string): Response {
  const safeName = fileName.replace(/[^\w.-]+/g, "-");
  return new Response(body, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${safeName}"`,
      "cache-control": "no-store",
    },
  });
}
