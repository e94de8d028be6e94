export const MOST_BYTES_PER_CHAR = 3;
const FEWEST_CHARS = 1000;
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/**
 * A text for native code, as UTF-8 that the next call may write over. Given a string, that code goes through it twice, first to
 * measure it, and that takes as long as a checksum or most of the compression.
 */
export function briefUtf8(text: string): Buffer | string {
  const isWorthIt = text.length >= FEWEST_CHARS && text.length * MOST_BYTES_PER_CHAR <= scratch.length;
  return isWorthIt ? scratch.subarray(0, scratch.write(text)) : text;
}
