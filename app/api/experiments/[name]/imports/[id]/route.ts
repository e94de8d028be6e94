import { z } from "zod";
import { deleteInThread } from "@/app/delete-in-thread";
import { experimentRoute } from "@/app/request";
import { parseOptions } from "@/lib/study/parse-options";

const paramsSchema = z.object({ id: z.coerce.number().pipe(z.int32()) });

/** Deletes an import for good, with its options, episodes and cards. */
export const DELETE = experimentRoute(({ experiment, params }) =>
  deleteInThread(experiment, { kind: "import", ...parseOptions(paramsSchema, params) }),
);
