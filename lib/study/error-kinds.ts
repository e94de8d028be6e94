/**
 * Whose fault an error is. The codes are stored, so they never change. From `rate-limit` on, the provider, the sandbox
 * or the grader failed the episode, which leaves it unscored whatever reward was logged.
 */
export const ERROR_CODE = {
  none: 0,
  agent: 1,
  other: 2,
  "rate-limit": 3,
  quota: 4,
  "refused-key": 5,
  server: 6,
  connection: 7,
  sandbox: 8,
  "invalid-reward": 9,
  "no-reply": 10,
} as const;

export type ErrorKind = Exclude<keyof typeof ERROR_CODE, "none">;
/** By code. */
export const ERROR_KINDS = Object.keys(ERROR_CODE) as (keyof typeof ERROR_CODE)[];

export function isOutage(code: number): boolean {
  return code >= ERROR_CODE["rate-limit"];
}

/** An outage never has a score, and the agent's own error always has one. */
export function hasScore(code: number, hasReward: boolean): boolean {
  return !isOutage(code) && (hasReward || code === ERROR_CODE.agent);
}

/** Why an episode with this kind of error has no score, to follow a count. */
export const UNSCORED_BECAUSE: Record<Exclude<keyof typeof ERROR_CODE, "agent">, string> = {
  none: "with no reward in the log",
  other: "with an error and no reward",
  "rate-limit": "stopped by a rate limit",
  quota: "stopped by a spent quota",
  "refused-key": "with a refused key",
  server: "with a server error",
  connection: "with a connection error",
  sandbox: "with a failed sandbox",
  "invalid-reward": "with a reward marked invalid",
  "no-reply": "in which the model never replied",
};
