// Damage inside a page can make the library loop for hours or allocate without end, so it decodes in a thread that can be stopped.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { FileMetaData } from "hyparquet";
import { MAX_DOCUMENT_CHARS } from "../limits";
import { SCRIPT } from "./parquet-thread";

const HEAP_MB = 3000;
const ROWS_AT_ONCE = 100;

/** Starting a thread costs more than reading a small file does. */
let idle: Worker | undefined;

export class ParquetDecoder {
  private readonly thread: Worker;
  private sound = true;

  /** A request may take `patienceMs`, and as long again for each 10 MB. */
  constructor(private readonly patienceMs: number = 20_000) {
    this.thread =
      idle ??
      new Worker(SCRIPT, {
        eval: true,
        execArgv: [],
        workerData: { base: import.meta.url, limit: MAX_DOCUMENT_CHARS },
        resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
      }).on("error", function (this: Worker) {
        if (idle === this) idle = undefined;
      });
    idle = undefined;
    this.thread.ref();
  }

  private async ask<Value>(name: string, argument: unknown, bytes = 0): Promise<Value> {
    const signal = AbortSignal.timeout(Math.ceil(this.patienceMs * (1 + bytes / 1e7)));
    this.thread.postMessage([name, argument]);
    const [{ value, failure }] = (await once(this.thread, "message", { signal }).catch(() => {
      this.sound = false;
      throw new Error(
        `it is not a whole Parquet file (decoding it ${signal.aborted ? "does not end" : "takes too much memory"})`,
      );
    })) as [{ value: Value; failure?: NodeJS.ErrnoException }];
    if (failure?.syscall) throw Object.assign(new Error(failure.message), failure);
    if (failure) throw new Error(`it is not a whole Parquet file (${failure.message})`);
    return value;
  }

  open(path: string): Promise<FileMetaData> {
    return this.ask("open", path);
  }

  /** The `count` rows of one row group, which unpacks to `bytes`. */
  async *rows(group: number, count: number, bytes: number): AsyncGenerator<Record<string, unknown>> {
    await this.ask("start", group);
    for (let left = count; left > 0; left -= ROWS_AT_ONCE) {
      yield* await this.ask<Record<string, unknown>[]>("take", Math.min(left, ROWS_AT_ONCE), bytes);
    }
  }

  close(): void {
    if (!this.sound || idle) return void this.thread.terminate();
    this.thread.unref();
    idle = this.thread;
  }
}
