import { experimentRoute } from "@/app/request";

/** `{version}`, which rises with every write. */
export const GET = experimentRoute(async ({ experiment }) => ({ version: experiment.version }));
