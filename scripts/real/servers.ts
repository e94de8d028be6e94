// Real models behind llama.cpp's server, on loopback.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newWorkspace, PYTHON } from "./workspace";

export const CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2";
export const CONTEXT_TOKENS = 1024;

const START_SECONDS = 60;
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };

/** Each up to and including `/v1`. */
export interface Endpoints {
  chat: string;
  embeddings: string;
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
    const health = await fetch(`http://127.0.0.1:${port}/health`).catch(() => null);
    if (health?.ok) return `http://127.0.0.1:${port}/v1`;
    await sleep(200);
  }
  throw new Error(`llama-server did not start:\n${readFileSync(logFile, "utf8").slice(-2000)}`);
}

async function startServers(): Promise<Endpoints> {
  const { folder, python, run } = await newWorkspace();
  const beside = (name: string): string => path.join(path.dirname(PYTHON), name);
  const file = (name: string): string => path.join(folder, `${name}.gguf`);
  await python("recipes/to_gguf.py", CHAT_MODEL, file("halves"));
  await python("recipes/to_gguf.py", EMBEDDING_MODEL, file("embeddings"));
  // conda-forge's build has no vector instructions for 16-bit floats, and is faster on bytes.
  await run(beside("llama-quantize"), [file("halves"), file("chat"), "Q8_0", "1"]);
  return {
    chat: await serve(beside("llama-server"), file("chat"), "-c", String(CONTEXT_TOKENS)),
    embeddings: await serve(beside("llama-server"), file("embeddings"), "--embeddings"),
  };
}

let started: Promise<Endpoints> | undefined;

/** The first call downloads and converts the models. The servers end with this process. */
export const servers = (): Promise<Endpoints> => (started ??= startServers());

/** The server's own count of a prompt's tokens, by another route than a chat's `usage`. */
export async function promptTokens(chat: string, messages: object[]): Promise<number> {
  const post = async (route: string, body: object): Promise<unknown> =>
    (await fetch(new URL(route, chat), { method: "POST", body: JSON.stringify(body) })).json();
  const { prompt } = (await post("/apply-template", { messages })) as { prompt: string };
  const { tokens } = (await post("/tokenize", { content: prompt })) as { tokens: number[] };
  return tokens.length;
}
