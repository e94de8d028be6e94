import { z } from "zod";
import { download, experimentRoute } from "@/app/request";
import { noSuch } from "@/lib/study/names";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { mapInTurns } from "@/lib/system/turns";
import { csvPieces, tableRecords } from "@/lib/tables/formats";
import { TABLE_NAMES } from "@/lib/tables/list";
import { loadTable } from "@/lib/views/table/load";

/** Some tables have a row for each task or skill, so JSON comes in pages. A CSV download is whole. */
const PAGE_SIZE = 5000;

const schema = z.object({
  format: z.enum(["json", "csv"]).default("json"),
  page: pageNumber,
});

/**
 * The rows of `table --format json`, with its options: 5,000 to a `page`, and their total in `X-Total-Count`.
 * `format=csv` gives all.
 */
export const GET = experimentRoute(async ({ experiment, params, query }) => {
  const name = TABLE_NAMES.find((each) => each === params.table);
  if (!name) throw noSuch("table", params.table!, TABLE_NAMES, 404);
  const { format: asked, page: number, ...options } = query;
  const { format, page } = parseOptions(schema, { format: asked, page: number });
  const table = await loadTable(experiment, name, options);
  if (format === "csv") {
    const pieces = await mapInTurns(csvPieces(table), (piece) => Buffer.from(`${piece}\n`));
    return download(Buffer.concat(pieces), "text/csv; charset=utf-8", `${name}.csv`);
  }
  const rows = table.rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return Response.json(tableRecords({ ...table, rows }), {
    headers: { "cache-control": "no-store", "x-total-count": String(table.rows.length) },
  });
});
