// How long a request may take, and when it is sent again.
import { setTimeout as sleep } from "node:timers/promises";
import { APICallError } from "ai";
import { Dispatcher, fetch as undiciFetch, getGlobalDispatcher, type RequestInit } from "undici";
import { messageOf } from "@/lib/system/errors";

/** The process's own dispatcher, with its proxy if it has one, less the 300 s that it allows for headers and body. */
class Patient extends Dispatcher {
  override dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandlers): boolean {
    return getGlobalDispatcher().dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  }
}

/** The SDK's own timeout covers all attempts together and is never retried. */
export function fetchWithin(seconds: number): typeof fetch {
  const dispatcher = new Patient();
  return async (url, init) => {
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      const response = await undiciFetch(String(url), { ...(init as RequestInit), signal, dispatcher });
      const { status, statusText, headers } = response;
      return new Response(await response.arrayBuffer(), { status, statusText, headers: [...headers] });
    } catch (error) {
      const message = signal.aborted ? `no answer within ${seconds} s` : messageOf((error as Error).cause ?? error);
      throw new APICallError({ message, url: String(url), requestBodyValues: null, isRetryable: true });
    }
  };
}

const FIRST_WAIT_MS = 2000;
const LONGEST_BACKOFF_MS = 60_000;
/** A longer wait is a spent quota, which the user should hear of. */
export const LONGEST_WAIT_MS = 600_000;

/** The milliseconds that a response asks for. `Retry-After` is in seconds or is a date. */
export function askedWait({ responseHeaders: headers = {} }: APICallError): number | null {
  const after = headers["retry-after"]?.trim() ?? "";
  const waits = [
    parseFloat(headers["retry-after-ms"] ?? ""),
    /^[a-z]/i.test(after) ? Date.parse(after) - Date.now() : parseFloat(after) * 1000,
  ];
  return waits.find((wait) => wait >= 0) ?? null;
}

/** In place of the SDK's retries, which ignore a `Retry-After` of a minute or more. */
export async function withRetries<Result>(send: () => Promise<Result>, retries: number): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      if (attempt >= retries || !APICallError.isInstance(error) || !error.isRetryable) throw error;
      const wait = askedWait(error) ?? Math.min(FIRST_WAIT_MS * 2 ** attempt, LONGEST_BACKOFF_MS);
      if (wait > LONGEST_WAIT_MS) throw error;
      await sleep(wait);
    }
  }
}
