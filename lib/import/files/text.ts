import { isAscii, isUtf8 } from "node:buffer";
import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import iconv from "iconv-lite";
import { putBack } from "@/lib/system/collections";
import { inMegabytes, MAX_DOCUMENT_CHARS, MAX_UNPACKED_BYTES } from "../limits";

const CHUNK_BYTES = 256 * 1024;
/** V8 asks the system for fresh pages for each string from 128 kB up, which takes longer than decoding it. */
const TEXT_BYTES = 64 * 1024;

/** One buffer takes a fifth of the time that a stream's fresh ones do. */
async function* piecesOf(file: string): AsyncGenerator<Buffer> {
  const [handle, buffer] = [openSync(file, "r"), Buffer.allocUnsafe(CHUNK_BYTES)];
  try {
    for (let size; (size = readSync(handle, buffer)) > 0;) {
      yield buffer.subarray(0, size);
      // Timers, signals and garbage collection get their turn.
      await setImmediate();
    }
  } finally {
    closeSync(handle);
  }
}

function chunksOf(file: string): Iterable<Buffer> | AsyncIterable<Buffer> {
  const stats = statSync(file);
  // A pipe or a device might never end.
  if (!stats.isFile()) throw new Error("it is not a file");
  if (!/\.gz$/i.test(file)) return stats.size <= CHUNK_BYTES ? [readFileSync(file)] : piecesOf(file);
  const packed = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  return pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

/** A file's bytes in pieces, unpacked when its name ends in `.gz`. Each piece may be written over by the next. */
export async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  let total = 0;
  for await (const bytes of chunksOf(file)) {
    total += bytes.length;
    if (total > MAX_UNPACKED_BYTES) {
      throw new Error(`it holds more than the limit of ${inMegabytes(MAX_UNPACKED_BYTES)}`);
    }
    yield bytes;
  }
}

const startsAsUtf16 = (bytes: Buffer): boolean => /^\xFF\xFE|^\xFE\xFF|\0/.test(bytes.toString("latin1", 0, 2));

/**
 * The three encodings that Excel, Notepad and PowerShell write. A statistical detector is no use here: on English text
 * with one accent, it takes UTF-8 for Latin-1.
 */
function encodingOf(bytes: Buffer, mayBeCut: boolean): string {
  if (startsAsUtf16(bytes)) return bytes[0] === 0xfe || bytes[0] === 0 ? "utf16be" : "utf16le";
  const start = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
  if (isUtf8(mayBeCut ? start : bytes)) return "utf8";
  // A writer that is killed may leave half a character, which must not spoil all the others.
  const letters = start.toString().match(/[^\0-\x7f]/g) ?? [];
  return letters.filter((letter) => letter === "\uFFFD").length * 2 < letters.length ? "utf8" : "windows-1252";
}

export async function* textChunks(file: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let first = true;
  for await (const bytes of bytesOf(file)) {
    // Plain ASCII says nothing about the encoding of what follows it.
    if (!isAscii(bytes) || (first && startsAsUtf16(bytes))) {
      decoder ??= iconv.getDecoder(encodingOf(bytes, bytes.length === CHUNK_BYTES));
    }
    // Formats are told apart by the first piece, so that one is whole.
    const step = first ? Infinity : TEXT_BYTES;
    first = false;
    for (let at = 0; at < bytes.length; at += step) {
      const some = bytes.subarray(at, at + step);
      yield decoder ? decoder.write(some) : some.toString("latin1");
    }
  }
  const rest = decoder?.end();
  if (rest) yield rest;
}

/** A whole file. With `start`, one that does not begin that way is read no further and gives no text. */
export async function readText(file: string, limit: number = MAX_DOCUMENT_CHARS, start?: RegExp): Promise<string> {
  let text = "";
  for await (const chunk of textChunks(file)) {
    if (text === "" && start?.test(chunk) === false) break;
    text += chunk;
    if (text.length > limit) throw new Error(`it is larger than the limit of ${inMegabytes(limit)}`);
  }
  return text;
}

/** The start of a text, and the whole of it again. */
export async function peek(
  chunks: AsyncGenerator<string>,
): Promise<[head: string, all: AsyncIterableIterator<string>]> {
  const first = await chunks.next();
  const head = first.done ? "" : first.value;
  return [head, putBack([head], chunks)];
}

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");
