import { Worker } from "node:worker_threads";
import { MOST_BYTES_PER_CHAR } from "@/lib/system/utf8";
import { packText } from "./blobs";

const SLAB_BYTES = 512 * 1024;
const SLABS = 4;
/** About as much as is compressed in the time that a thread takes to start. */
const CHARS_BEFORE_THREAD = 8_000_000;

// It is text, because a thread needs a file or a script, and this module is bundled in several ways.
const SCRIPT = `
const { parentPort, workerData: base } = require("node:worker_threads");
const { compressSync } = require("node:module").createRequire(base)("snappy");
parentPort.on("message", ({ slab, ends }) => {
  const bodies = ends.map((end, at) => compressSync(slab.subarray(ends[at - 1], end), { copyOutputData: true }));
  const bytes = new Uint8Array(bodies.reduce((sum, body) => sum + body.length, 0));
  let size = 0;
  const packedEnds = bodies.map((body) => (bytes.set(body, size), (size += body.length)));
  parentPort.postMessage({ bytes, ends: packedEnds }, [bytes.buffer]);
});`;

/** `bytes` is set at the latest when the next `packed()` has ended. */
export interface Packing {
  bytes: Uint8Array | null;
}

/** Texts end to end, in memory that both threads see. */
interface Load {
  slab: Buffer;
  ends: number[];
  packings: Packing[];
  done?(): void;
}

/**
 * `packText` for a great many texts, on a second core. Handing over one at a time would cost as much as it saves. While
 * that thread is starting or behind, or if it fails, this one does the work.
 */
export class TextPacker {
  private chars = 0;
  private thread: Worker | undefined;
  private free: Buffer[] = [];
  private filling: Load | undefined;
  private readonly sent: Load[] = [];
  private last: Promise<void> = Promise.resolve();

  pack(text: string): Packing {
    if (!this.thread && (this.chars += text.length) > CHARS_BEFORE_THREAD) this.start();
    const room = text.length * MOST_BYTES_PER_CHAR;
    if (room > SLAB_BYTES) return { bytes: packText(text) };
    if ((this.filling?.ends.at(-1) ?? 0) + room > SLAB_BYTES) this.send();
    if (!this.filling && this.free.length === 0) return { bytes: packText(text) };
    const { slab, ends, packings } = (this.filling ??= { slab: this.free.pop()!, ends: [], packings: [] });
    const [start, packing] = [ends.at(-1) ?? 0, { bytes: null }];
    ends.push(start + slab.write(text, start));
    packings.push(packing);
    return packing;
  }

  /** Waits for all the texts so far. */
  packed(): Promise<void> {
    this.send();
    return this.last;
  }

  /** Ends the thread, and does what it had left. */
  stop(): void {
    void this.thread?.terminate();
    for (const { slab, ends, packings, done } of [...this.sent.splice(0), ...(this.filling ? [this.filling] : [])]) {
      packings.forEach((packing, at) => (packing.bytes = packText(slab.toString("utf8", ends[at - 1], ends[at]))));
      done?.();
    }
    [this.thread, this.filling, this.free, this.chars] = [undefined, undefined, [], 0];
  }

  private send(): void {
    const load = this.filling;
    if (!load) return;
    this.filling = undefined;
    this.sent.push(load);
    this.last = new Promise((resolve) => (load.done = resolve));
    this.thread!.postMessage({ slab: load.slab, ends: load.ends });
  }

  private start(): void {
    this.free = Array.from({ length: SLABS }, () => Buffer.from(new SharedArrayBuffer(SLAB_BYTES)));
    const thread = (this.thread = new Worker(SCRIPT, {
      eval: true,
      execArgv: [],
      workerData: import.meta.url,
      // Its buffers are freed only as often as this fills.
      resourceLimits: { maxYoungGenerationSizeMb: 1 },
    }));
    thread.on("error", () => this.thread === thread && this.stop());
    thread.on("message", ({ bytes, ends }: { bytes: Uint8Array; ends: number[] }) => {
      // A thread that has been stopped may still answer.
      if (this.thread !== thread) return;
      const { slab, packings, done } = this.sent.shift()!;
      packings.forEach((packing, at) => (packing.bytes = bytes.subarray(ends[at - 1], ends[at])));
      this.free.push(slab);
      done!();
    });
  }
}
