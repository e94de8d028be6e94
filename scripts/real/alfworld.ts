// ALFWorld's games are a separate download, so this plays a kitchen of our own on its engine, rules and grammar.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { writeFiles, type Files } from "@/lib/testing/files";
import { rejectedIn, replay } from "./replay";
import type { Workspace } from "./workspace";

const RECIPE = "recipes/alfworld_env.py";
const KIND = "pick_heat_then_place_in_recep";

const PLACES = ["Cabinet", "Microwave", "Fridge", "SinkBasin", "Shelf"];
// ALFWorld names a basin after the sink that it is part of.
const idOf = (type: string): string => (type === "SinkBasin" ? "Sink_bar_1_bar_SinkBasin" : `${type}_bar_1`);
const eachPlace = (write: (type: string) => string): string => PLACES.map(write).join("\n");

const KITCHEN = `(define (problem kitchen) (:domain alfred)
  (:objects agent1 - agent  Mug_bar_1 DeskLamp_bar_1 - object  MugType DeskLampType KnifeType ButterKnifeType - otype
    loc_bar_start - location
    ${eachPlace((type) => `${idOf(type)} - receptacle  ${type}Type - rtype  loc_bar_${type} - location`)})
  (:init (atLocation agent1 loc_bar_start) (openable Cabinet_bar_1)
    ${eachPlace((type) => `(receptacleType ${idOf(type)} ${type}Type) (receptacleAtLocation ${idOf(type)} loc_bar_${type})`)}
    (objectType Mug_bar_1 MugType) (inReceptacle Mug_bar_1 Cabinet_bar_1) (objectAtLocation Mug_bar_1 loc_bar_Cabinet)
    (pickupable Mug_bar_1) (heatable Mug_bar_1) (coolable Mug_bar_1) (cleanable Mug_bar_1) (canContain ShelfType MugType)
    (objectType DeskLamp_bar_1 DeskLampType) (toggleable DeskLamp_bar_1)
    (inReceptacle DeskLamp_bar_1 Shelf_bar_1) (objectAtLocation DeskLamp_bar_1 loc_bar_Shelf))
  (:goal (and (isHot Mug_bar_1) (inReceptacle Mug_bar_1 Shelf_bar_1))))`;

const FETCH = ["go to cabinet 1", "open cabinet 1", "take mug 1 from cabinet 1"];
const PLACE = ["go to shelf 1", "move mug 1 to shelf 1"];

/** It uses every action that the instructions name. */
const SOLUTION = [
  ...[...FETCH, "close cabinet 1", "examine mug 1", "inventory", "look"],
  ...["go to sinkbasin 1", "clean mug 1 with sinkbasin 1", "go to fridge 1", "cool mug 1 with fridge 1"],
  ...["go to shelf 1", "use desklamp 1", "go to microwave 1", "heat mug 1 with microwave 1", ...PLACE],
];

function gameFiles(logic: string, trial: string, solvable: boolean): Files {
  const folder = `data/json_2.1.1/valid_unseen/${KIND}-Mug-None-Shelf-1/${trial}`;
  const read = (file: string): string => readFileSync(path.join(logic, file), "utf8");
  return {
    [`${folder}/traj_data.json`]: { task_type: KIND },
    [`${folder}/game.tw-pddl`]: {
      pddl_domain: read("alfred.pddl"),
      grammar: read("alfred.twl2").replace("UNKNOWN GOAL", "put a hot mug in shelf"),
      pddl_problem: KITCHEN,
      solvable,
    },
  };
}

export async function checkAlfWorld(workspace: Workspace): Promise<string> {
  workspace.env.ALFWORLD_DATA = path.join(workspace.folder, "data");
  const logic = (await workspace.python("-c", "import alfworld.info; print(alfworld.info.BUILTIN_DATA_PATH)")).trim();
  writeFiles(workspace.folder, { ...gameFiles(logic, "trial_1", true), ...gameFiles(logic, "trial_2", false) });
  await workspace.python(RECIPE, "tasks", "valid_unseen");
  const tasks = workspace.records<Record<string, string>>("tasks.jsonl");
  assert.deepEqual(
    tasks.map(({ task_id, task, category }) => [task_id, task, category]),
    [[`${KIND}-Mug-None-Shelf-1/trial_1`, "Your task is to: put a hot mug in shelf.", KIND]],
  );

  const scripts = { solved: ["fly away", ...SOLUTION], cold: [...FETCH, ...PLACE] };
  const { episodes, opening } = await replay(workspace, [RECIPE, "play"], scripts, 20);
  assert.deepEqual(rejectedIn(episodes.solved!), ["fly away"]);
  assert.deepEqual([episodes.solved!.reward, episodes.solved!.trajectory.length], [1, SOLUTION.length + 1]);
  assert.deepEqual([episodes.cold!.reward, rejectedIn(episodes.cold!)], [0, []]);
  assert.match(opening.user, /^Your task is to: put a hot mug in shelf\.\n\nYou are in the middle of a room.*\.$/);
  return "on a game of our own, not one of ALFWorld's, a win scores 1 and a near miss 0.";
}
