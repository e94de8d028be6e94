import { CommanderError } from "commander";
import { withoutSecrets } from "@/lib/secrets/mask";
import { isUserError } from "@/lib/system/errors";
import { shutDown } from "@/lib/system/shutdown";
import { createProgram } from "./program";
import { describeSystemError, say } from "./terminal";

/** Runs the command line, and turns any failure into a message and an exit code. */
export async function runProgram(): Promise<void> {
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
}
