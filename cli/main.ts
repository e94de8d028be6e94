#!/usr/bin/env node
import module from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";

process.env.SKILLALIGN_ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

// With memory to spare, V8 lets garbage reach four times the live heap, which would be most of an import's peak.
setFlagsFromString("--heap-growing-percent=30");
// V8 would check all of Prisma's query compiler and optimise parts of it, which costs a short command more than it saves.
setFlagsFromString("--wasm-lazy-validation");
setFlagsFromString("--wasm-tiering-budget=200000000");

// From Node 22. It covers only what is loaded later, so the program is imported here.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { runProgram } = await import("./run-program");
await runProgram();
