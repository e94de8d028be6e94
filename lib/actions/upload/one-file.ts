import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { UserError } from "@/lib/system/errors";
import { receiveFiles } from "./receive";

export const MAX_BYTES = 256 * 1024 ** 2;

/** Keeps a multipart request's one file on disk for as long as `use` takes. */
export async function withUploadedFile<Result>(
  request: Request,
  { holds, command }: { holds: string; command: string },
  use: (file: string) => Promise<Result>,
): Promise<Result> {
  if (Number(request.headers.get("content-length")) > MAX_BYTES) {
    throw new UserError(
      `A file of ${holds} may be uploaded up to 256 MB. Use "skillalign ${command} FILE" for more.`,
      413,
    );
  }
  const folder = await mkdtemp(path.join(tmpdir(), `skillalign-${holds}-`));
  try {
    const count = await receiveFiles(request, folder);
    const [file] = await readdir(folder, { withFileTypes: true });
    if (count > 1 || !file?.isFile()) throw new UserError(`Upload one file of ${holds} at a time.`);
    return await use(path.join(folder, file.name));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
