/** So many failures of one kind, with no success between them, show a fault of the settings rather than of one item. */
const FAILURES_TO_STOP = 5;

/** Tells when paid work keeps failing in one way, and so is not worth going on with. */
export class FailureStreak {
  private readonly failures = new Map<string, number>();

  succeeded(): void {
    this.failures.clear();
  }

  /** Why to stop, or null to go on. */
  failed(kind: string, fault: string): string | null {
    const times = (this.failures.get(kind) ?? 0) + 1;
    this.failures.set(kind, times);
    return times < FAILURES_TO_STOP ? null : `Stopped after ${times} failures of one kind. The last: ${fault}`;
  }
}
