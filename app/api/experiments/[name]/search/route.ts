import { z } from "zod";
import { selectionRoute } from "@/app/request";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { tableRecords } from "@/lib/tables/formats";
import { listOptions } from "@/lib/views/tasks/options";
import { searchTable, searchView } from "@/lib/views/tasks/search";

const pagingSchema = z.object({ page: pageNumber, limit: z.coerce.number().int().min(1).max(500).default(25) });

/** `total`, `unindexed` and the `rows` for `q`, by `page` and `limit` (at most 500). */
export const GET = selectionRoute(async ({ experiment, selection, query }) => {
  const { page, limit } = parseOptions(pagingSchema, query);
  const part = { offset: (page - 1) * limit, limit };
  const { hits, ...counts } = await searchView(experiment, selection, listOptions(query), part);
  return { ...counts, page, rows: tableRecords(searchTable(selection, hits)) };
});
