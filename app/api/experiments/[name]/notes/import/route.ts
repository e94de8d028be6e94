import path from "node:path";
import { experimentRoute } from "@/app/request";
import { importNotes } from "@/lib/actions/import-notes/import-notes";
import { withUploadedFile } from "@/lib/actions/upload/one-file";

/** Imports one multipart file of notes. */
export const POST = experimentRoute(({ experiment, request }) =>
  withUploadedFile(request, { holds: "notes", command: "import --notes" }, (file) =>
    importNotes(experiment, file, { name: path.basename(file), now: new Date() }),
  ),
);
