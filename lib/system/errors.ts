/**
 * A failure that the user can act on. Its message is shown as it is, with no stack trace: the CLI exits 2 and a route
 * answers with `status`.
 */
export class UserError extends Error {
  override readonly name = "UserError";

  constructor(
    message: string,
    readonly status: number = 400,
  ) {
    super(message);
  }
}

/** By name, because the CLI, the app and the workers are separate bundles, each with its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Such as `EACCES`, when a call to the system failed. Its message would name a path. */
export function systemCodeOf(error: unknown): string | undefined {
  const { syscall, code } = error as NodeJS.ErrnoException;
  return syscall && code;
}
