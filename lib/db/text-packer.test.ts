import { setImmediate } from "node:timers/promises";
import { uncompressSync } from "snappy";
import { expect, onTestFinished, test } from "vitest";
import { TextPacker } from "./text-packer";

// Enough for the thread to start, with some texts that are too long for it.
const texts = Array.from({ length: 1500 }, (_, at) => `${at} é語 `.repeat(at % 500 === 499 ? 50_000 : 1000));

test.each(["packed", "stop"] as const)("each text gets its own bytes, by the end of %s()", async (end) => {
  const packer = new TextPacker();
  onTestFinished(() => packer.stop());
  const packings = [];
  for (const [at, text] of texts.entries()) {
    packings.push(packer.pack(text));
    await (at === 1300 ? packer.packed() : setImmediate());
  }
  await packer[end]();
  const wrong = packings.filter(({ bytes }, at) => uncompressSync(bytes!, { asBuffer: false }) !== texts[at]);
  expect(wrong).toHaveLength(0);
});
