"""ALFWorld's text games as an environment for `skillalign run`. Tested on its engine, but not on its own games."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from alfworld.agents.environment.alfred_tw_env import TASK_TYPES, AlfredDemangler, AlfredTWEnv
from alfworld.info import ALFWORLD_DATA
from textworld import EnvInfos
from textworld.envs import PddlEnv

from protocol import Reply, Task, field_of, serve, write_tasks

GOAL = "Your task is to: "
REJECTION = "Nothing happens."

INSTRUCTIONS = """\
The actions are:
go to PLACE
open PLACE
close PLACE
take OBJECT from PLACE
move OBJECT to PLACE
heat OBJECT with PLACE
cool OBJECT with PLACE
clean OBJECT with PLACE
use OBJECT
examine OBJECT or PLACE
inventory
look

Name things with their numbers, as in "take mug 1 from shelf 2". Go to a place before you act on it.
You can hold one object at a time. "move" puts down what you hold, and "use" turns on a lamp."""


def grammar_of(game: Path) -> str:
    grammar: str = json.loads(game.read_bytes())["grammar"]
    # Earlier releases say "put OBJECT in/on PLACE", so an agent that followed the instructions could never win.
    if "move {o} to {r}" not in grammar:
        raise ValueError(f'{game} is from an earlier ALFWorld; run "alfworld-download --force"')
    return grammar


def goal_of(game: Path) -> str:
    found = re.search(f'"({GOAL}.*)"', grammar_of(game))
    if found is None:
        raise ValueError(f"{game} states no goal")
    return str(json.loads(found[0]))


class AlfWorld:
    def __init__(self) -> None:
        # The wrapper turns ids into names such as "mug 1".
        self.engine = AlfredDemangler(PddlEnv(EnvInfos(won=True)))

    def start(self, task: Task) -> Reply:
        game = Path(ALFWORLD_DATA, field_of(task, "game"))
        goal = goal_of(game)
        self.engine.load(str(game))
        # The room is described between a banner and the goal.
        room = self.engine.reset().feedback.partition("=-")[2].partition(GOAL)[0]
        return {"instructions": INSTRUCTIONS, "task": goal, "observation": room.strip(), "reward": 0}

    def step(self, action: str) -> Reply:
        state, _, done = self.engine.step(action)
        observation = state.feedback.strip()
        return {
            "observation": observation,
            "reward": float(state["won"]),
            "done": done,
            "failed": observation == REJECTION,
        }

    def close(self) -> None:
        self.engine.close()


def list_tasks(split: str) -> Iterator[Task]:
    folder = Path(ALFWORLD_DATA, "json_2.1.1", split)
    # ALFWorld's own loader decides which games count: it leaves out the unsolvable ones, among others.
    config = {
        "env": {"goal_desc_human_anns_prob": 0, "task_types": list(TASK_TYPES)},
        "dataset": {"data_path": str(folder), "num_train_games": 0},
    }
    games = sorted(map(Path, AlfredTWEnv(config).game_files))
    if not games:
        raise SystemExit(f'{folder} has no games. Run "alfworld-download", or set ALFWORLD_DATA.')
    for game in games:
        name = game.parent.relative_to(folder).as_posix()
        yield {
            "task_id": name,
            "task": goal_of(game),
            "category": name.partition("-")[0],
            "game": game.relative_to(ALFWORLD_DATA).as_posix(),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    tasks = commands.add_parser("tasks", help="write the tasks file of a split")
    tasks.add_argument("split", choices=["train", "valid_seen", "valid_unseen"])
    tasks.add_argument("-o", "--output", type=Path, default=Path("tasks.jsonl"), help="default: tasks.jsonl")
    commands.add_parser("play", help="be the plan's environment; a won game scores 1, and any other 0")
    options = parser.parse_args()
    if options.command == "play":
        serve(AlfWorld)
    else:
        write_tasks(options.output, list_tasks(options.split))


if __name__ == "__main__":
    main()
