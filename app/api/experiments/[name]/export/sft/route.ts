import { trainingDataRoute } from "@/app/training-data-route";

/** Training data: `form`, `split`, `seed`, and `part` (`train`, `test`). Only `split=0` gives every task. */
export const GET = trainingDataRoute("sft");
