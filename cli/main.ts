#!/usr/bin/env node
import path from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { withoutSecrets } from "@/lib/secrets/mask";
import { isUserError } from "@/lib/system/errors";
import { shutDown } from "@/lib/system/shutdown";
import { createProgram } from "./program";
import { describeSystemError, say } from "./terminal";

process.env.SKILLALIGN_ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

// With memory to spare, V8 lets garbage reach four times the live heap, which would be most of an import's peak.
setFlagsFromString("--heap-growing-percent=30");

// A reader that stops early, such as `head`, is not a failure, and hides none.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? process.exitCode : 2),
);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const expected = isUserError(error) ? error.message : describeSystemError(error);
    say(await withoutSecrets(`skillalign: ${expected ?? (error instanceof Error ? error.stack : String(error))}`));
    process.exitCode = 2;
  }
} finally {
  await shutDown();
}
