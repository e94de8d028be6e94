import { seededRandom } from "@/lib/stats/random";
import type { Step } from "@/lib/study/episode";
import { ScriptedAgent } from "./agent";
import { BACKENDS, type BackendName } from "./backends";
import type { Goal } from "./house";
import type { Uptake } from "./skill-uptake";
import { REJECTED, World } from "./world";

export interface Setting {
  goal: Goal;
  /** Lays out the house: the same for every episode of a task. */
  taskSeed: string;
  episodeSeed: string;
  backend: BackendName;
  uptake: Uptake;
  contextTokens: number;
}

/** Fields of the episode format. */
export interface Played {
  reward: number | null;
  error?: string;
  error_kind?: "agent";
  input_tokens: number;
  output_tokens: number;
  cost_usd: number;
  duration_s: number;
  trajectory: Step[];
  simulated: true;
}

const PROMPT_TOKENS = 320;
const CHARACTERS_PER_TOKEN = 4;
/** The agent mulls over its skills at each step, and that reasoning stays in its history. */
const REASONING_SHARE = 0.0028;
const CACHED_PRICE_SHARE = 0.1;
const OUTPUT_PRICE_FACTOR = 4;

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** A task of several treatments earns partial credit, and any other is passed or failed. */
export function scoreOf(goal: Goal, { progress }: World): number {
  return goal.treatments.length > 1 ? rounded(progress, 3) : Math.floor(progress);
}

export function playEpisode({ goal, taskSeed, episodeSeed, backend: name, uptake, contextTokens }: Setting): Played {
  const backend = BACKENDS[name];
  const world = new World(goal, taskSeed);
  const luck = seededRandom(episodeSeed);
  const moves = new ScriptedAgent({ goal, uptake, backend, habits: `${taskSeed}:${name}`, luck }).play();
  const stepLimit = 4 + 9 * goal.count + 8 * goal.treatments.length;
  const trajectory: Step[] = [];
  let history = PROMPT_TOKENS + contextTokens;
  let input = 0;
  let output = 0;

  let move = moves.next();
  while (!move.done && world.progress < 1 && trajectory.length < stepLimit && history <= backend.windowTokens) {
    const { thought, action } = move.value;
    const observation = world.act(action);
    trajectory.push({ thought, action, observation, failed: observation === REJECTED || undefined });
    const said = Math.ceil(`${thought ?? ""}${action}`.length / CHARACTERS_PER_TOKEN + contextTokens * REASONING_SHARE);
    input += history;
    output += said;
    history += said + Math.ceil(observation.length / CHARACTERS_PER_TOKEN);
    move = moves.next(observation);
  }

  const overflowed = history > backend.windowTokens && world.progress < 1;
  const fresh = Math.min(history, input);
  const billed = fresh + (input - fresh) * CACHED_PRICE_SHARE + output * OUTPUT_PRICE_FACTOR;
  return {
    reward: overflowed ? null : scoreOf(goal, world),
    ...(overflowed && {
      error: `ContextWindowExceededError: ${history} tokens exceed the window of ${backend.windowTokens}`,
      error_kind: "agent",
    }),
    input_tokens: input,
    output_tokens: output,
    cost_usd: rounded((billed * backend.usdPerMillionInput) / 1e6, 6),
    duration_s: rounded(trajectory.length * backend.secondsPerStep * (0.8 + 0.4 * luck()) + output / 400, 1),
    trajectory,
    simulated: true,
  };
}
