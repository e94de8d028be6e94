export const MOST_BYTES_PER_CHAR = 3;
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/**
 * A text's UTF-8, which the next call may write over. Given a string, native code goes through it twice, first to
 * measure it, and that takes as long as a checksum or most of the compression.
 */
export function briefUtf8(text: string): Buffer {
  return text.length * MOST_BYTES_PER_CHAR > scratch.length
    ? Buffer.from(text)
    : scratch.subarray(0, scratch.write(text));
}
