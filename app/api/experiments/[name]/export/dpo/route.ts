import { trainingDataRoute } from "@/app/training-data-route";

/** As `export/sft`, with `margin`. */
export const GET = trainingDataRoute("dpo");
