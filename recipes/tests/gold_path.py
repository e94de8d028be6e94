"""From ScienceWorld alone: a solution of one task, and the score out of 100 after each of its actions."""

import json

from scienceworld import ScienceWorldEnv

world = ScienceWorldEnv()
world.load("find-animal", 225, "", generateGoldPath=True)
world.reset()
actions = world.get_gold_action_sequence()
print(json.dumps({"actions": actions, "scores": [world.step(action)[3]["score"] for action in actions]}))
