import { route } from "@/app/request";
import { discardUpload } from "@/lib/actions/upload/staging";

/** Discards an upload. */
export const DELETE = route((_request, { id }) => discardUpload(id!));
