import { z } from "zod";
import { parseOptions } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import { parseGoal, PLACES, type Goal } from "./house";
import { scoreOf } from "./play";
import { REJECTED, World } from "./world";

const messageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("reset"), task_id: z.string(), task: z.string() }),
  z.object({ type: z.literal("step"), action: z.string() }),
]);

const INSTRUCTIONS = [
  "You are in a house, and can hold one thing at a time. Name a thing with its number, as in: take mug 1 from shelf",
  "Actions: look, go to PLACE, open PLACE, close PLACE, take THING from PLACE, put THING in PLACE, put THING on PLACE, " +
    "toggle tap, toggle lamp, start microwave, rinse THING, slice THING, examine THING, wait",
  `Places: ${PLACES.join(", ")}`,
].join("\n");

/** The demo's house as an environment of `skillalign run`: a function from each message to its reply. */
export function houseEnvironment(): (message: unknown) => object {
  let house: { goal: Goal; world: World } | undefined;
  return (given) => {
    const message = parseOptions(messageSchema, given);
    if (message.type === "reset") {
      const goal = parseGoal(message.task);
      if (!goal) throw new UserError('The house needs a task such as "Heat the potato and put it on the table."');
      house = { goal, world: new World(goal, message.task_id) };
      return { instructions: INSTRUCTIONS, observation: house.world.act("look"), reward: 0, done: false };
    }
    if (!house) throw new UserError('The first message must have the type "reset".');
    const { goal, world } = house;
    const observation = world.act(message.action.trim().toLowerCase());
    return { observation, reward: scoreOf(goal, world), done: world.progress === 1, failed: observation === REJECTED };
  };
}
