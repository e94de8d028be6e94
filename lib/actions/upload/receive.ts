import { createWriteStream } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { Busboy } from "@fastify/busboy";
import { uploadRefusal } from "@/lib/study/upload";
import { isUserError, messageOf, systemCodeOf, UserError } from "@/lib/system/errors";
import { makeFolder } from "@/lib/system/make-folder";

const MAX_NAME_CHARS = 1000;

/** Where the files lie as they arrived. */
export const receivedIn = (folder: string): string => path.join(folder, "received");

/** Where a file that someone else named goes, with its folders made. It is never outside `folder`. */
export function placeIn(folder: string, name: string): string {
  const segments = name.split(/[\\/]/).filter((segment) => segment !== ".");
  const isSafe = (segment: string): boolean => segment !== "" && segment !== ".." && !/\p{Cc}/u.test(segment);
  if (name.length > MAX_NAME_CHARS || segments.length === 0 || !segments.every(isSafe)) {
    throw new UserError(`The file name ${JSON.stringify(name.slice(0, 200))} is not a path inside the upload.`);
  }
  const file = path.join(folder, ...segments);
  makeFolder(path.dirname(file));
  return file;
}

/** The cause of a failure to store a file, without the server's path that Node's own message gives. */
export function storageFailure(error: unknown): string {
  const code = systemCodeOf(error);
  if (code === "EEXIST" || code === "ENOTDIR") return "two of its files have the same path";
  return code ? `a file could not be written (${code})` : messageOf(error);
}

/** Streams the files of a multipart request into a folder, each at the relative path that is its file name. */
export async function receiveFiles(request: Request, folder: string): Promise<number> {
  const [type, length] = [request.headers.get("content-type"), request.headers.get("content-length")];
  if (!type?.startsWith("multipart/form-data") || !request.body) {
    throw new UserError("Send the files as multipart/form-data.", 415);
  }
  if (length === null) throw new UserError("The request must state its Content-Length.", 411);
  const check = (files: number): void => {
    const refusal = uploadRefusal(Number(length), files);
    if (refusal) throw new UserError(refusal, 413);
  };
  check(0);

  const writing = new Set<Promise<unknown>>();
  const stopper = new AbortController();
  const { signal } = stopper;
  const streams = new Set<Readable>();
  let files = 0;
  try {
    const parser = new Busboy({ headers: { "content-type": type }, preservePath: true, limits: { fields: 0 } });
    parser.on("file", (_field, stream, name) => {
      streams.add(stream.on("error", (error) => stopper.abort(error)));
      const store = async (): Promise<void> => {
        signal.throwIfAborted();
        check(++files);
        await pipeline(stream, createWriteStream(placeIn(folder, name ?? ""), { flags: "wx" }));
      };
      const written: Promise<unknown> = store()
        .catch((error: unknown) => stopper.abort(error))
        .finally(() => writing.delete(written) && streams.delete(stream));
      writing.add(written);
    });
    await pipeline(Readable.fromWeb(request.body as ReadableStream), parser, { signal });
    await Promise.all(writing);
    signal.throwIfAborted();
  } catch (error) {
    const cause: unknown = signal.aborted ? signal.reason : error;
    for (const stream of streams) stream.destroy();
    await Promise.all(writing);
    throw isUserError(cause) ? cause : new UserError(`The upload failed: ${storageFailure(cause)}.`);
  }
  if (files === 0) throw new UserError("The upload holds no files.");
  return files;
}
