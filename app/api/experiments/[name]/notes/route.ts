import { z } from "zod";
import { download, experimentRoute, jsonBody } from "@/app/request";
import { addNote } from "@/lib/actions/notes";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { formatTable } from "@/lib/tables/formats";
import { allNotes, matchingNotes, noteFilters } from "@/lib/views/causes/note-list";
import { notesTable } from "@/lib/views/compare/notes";

const querySchema = z.object({
  format: z.enum(["csv", "json"]).optional(),
  page: pageNumber,
  limit: z.coerce.number().int().min(1).max(500).default(100),
});
const TYPES = { csv: "text/csv; charset=utf-8", json: "application/json" };

/**
 * All notes, oldest first, or those with `tag`, `author`, `kind` or `q`. `page` and `limit` (100; at most 500) give a
 * part, with the total in `X-Total-Count`. `format=csv` or `json` downloads them.
 */
export const GET = experimentRoute(async ({ experiment, query }) => {
  const { format, page, limit } = parseOptions(querySchema, query);
  const notes = matchingNotes(await allNotes(experiment), noteFilters(query));
  if (format) {
    const text = formatTable(await notesTable(experiment, notes), format);
    return download(text, TYPES[format], `${experiment.name}-notes.${format}`);
  }
  const shown = (query.page ?? query.limit) === undefined ? notes : notes.slice((page - 1) * limit, page * limit);
  return Response.json(shown, { headers: { "cache-control": "no-store", "x-total-count": String(notes.length) } });
});

/** Adds `{episode, step, tags, text, author}`. `kind: "review"` confirms or corrects a model's label. */
export const POST = experimentRoute(async ({ experiment, request }) => ({
  added: await addNote(experiment, await jsonBody(request), new Date()),
}));
