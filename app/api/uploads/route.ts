import { route } from "@/app/request";
import { stageUpload } from "@/lib/actions/upload/staging";

/**
 * Takes multipart files, named by their relative paths, and answers `{id, files}`. The last eight wait for an hour.
 */
export const POST = route(stageUpload);
