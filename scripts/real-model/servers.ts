// Real models behind llama.cpp's server, on loopback.
import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2";
export const CONTEXT_TOKENS = 1024;
/** Automake's code for a test that could not run, which the converter uses too. */
export const SKIPPED = 77;

const START_SECONDS = 60;
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
// While a command blocks this process, the server closes idle connections unnoticed.
const ONE_USE = { headers: { connection: "close" } };

export class Unavailable extends Error {}

/** Each up to and including `/v1`. */
export interface Endpoints {
  chat: string;
  embeddings: string;
}

function call(program: string, ...args: string[]): void {
  const { status, stderr, error } = spawnSync(program, args, { env: ONE_THREAD, encoding: "utf8" });
  if (error) throw error;
  if (status === SKIPPED) throw new Unavailable(stderr.trim());
  if (status !== 0) throw new Error(`${program} failed:\n${stderr.slice(-2000)}`);
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function serve(program: string, model: string, ...options: string[]): Promise<string> {
  const [port, logFile] = [await freePort(), `${model}.log`];
  const log = openSync(logFile, "w");
  const args = ["-m", model, "--host", "127.0.0.1", "--port", String(port), "-t", "1", "-np", "1", ...options];
  const server: ChildProcess = spawn(program, args, { env: ONE_THREAD, stdio: ["ignore", log, log] });
  process.prependListener("exit", () => server.kill("SIGKILL"));
  await once(server, "spawn");
  server.unref();
  const deadline = Date.now() + START_SECONDS * 1000;
  while (server.exitCode === null && server.signalCode === null && Date.now() < deadline) {
    const health = await fetch(`http://127.0.0.1:${port}/health`, ONE_USE).catch(() => null);
    if (health?.ok) return `http://127.0.0.1:${port}/v1`;
    await sleep(200);
  }
  throw new Error(`llama-server did not start:\n${readFileSync(logFile, "utf8").slice(-2000)}`);
}

/** Downloads and converts the models into `folder`. The servers end with this process. */
export async function startServers(python: string, folder: string): Promise<Endpoints> {
  const beside = (name: string): string => path.join(path.dirname(python), name);
  const file = (name: string): string => path.join(folder, `${name}.gguf`);
  const converter = path.resolve("recipes/to_gguf.py");
  call(python, converter, CHAT_MODEL, file("halves"));
  call(python, converter, EMBEDDING_MODEL, file("embeddings"));
  // conda-forge's build has no vector instructions for 16-bit floats, and is faster on bytes.
  call(beside("llama-quantize"), file("halves"), file("chat"), "Q8_0", "1");
  return {
    chat: await serve(beside("llama-server"), file("chat"), "-c", String(CONTEXT_TOKENS)),
    embeddings: await serve(beside("llama-server"), file("embeddings"), "--embeddings"),
  };
}

/** The server's own count of a prompt's tokens, by another route than a chat's `usage`. */
export async function promptTokens(chat: string, messages: object[]): Promise<number> {
  const post = async (route: string, body: object): Promise<unknown> =>
    (await fetch(new URL(route, chat), { ...ONE_USE, method: "POST", body: JSON.stringify(body) })).json();
  const { prompt } = (await post("/apply-template", { messages })) as { prompt: string };
  const { tokens } = (await post("/tokenize", { content: prompt })) as { tokens: number[] };
  return tokens.length;
}
