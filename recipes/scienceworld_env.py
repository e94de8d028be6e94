"""ScienceWorld as an environment for `skillalign run`."""

import argparse
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from scienceworld import ScienceWorldEnv

from protocol import Reply, Task, field_of, serve, write_tasks

# The simulator has no flag for this. What it parses and then declines ("The door is not open.") is not counted.
REJECTIONS = ("No known action matches that input.", "Unknown action.")

ADVICE = """\
OBJ is the name of an object or a place, as in "open door to kitchen" and "go kitchen".
"focus on OBJ" gives your answer: focusing on anything that the task does not ask for fails the task at once.
"wait" lets ten moments pass, and "wait1" one. When asked which of several actions you meant, act with its number."""


def open_simulator() -> ScienceWorldEnv:
    if shutil.which("java") is None:
        raise RuntimeError("ScienceWorld needs Java, and there is no java on the PATH")
    # Its own limit counts moments, ten or more for one "wait", and ends the episode. The plan's max_steps is ours.
    return ScienceWorldEnv(envStepLimit=sys.maxsize)


class ScienceWorld:
    def __init__(self, reward: str) -> None:
        self.simulator = open_simulator()
        self.reward = reward
        self.progress = 0

    def reward_for(self, score: int) -> float:
        """The score runs from 0 to 100, and becomes -100 when the task is failed."""
        if score >= 0:
            self.progress = score
        if self.reward == "success":
            return float(score == 100)
        return (self.progress if self.reward == "progress" else max(score, 0)) / 100

    def start(self, task: Task) -> Reply:
        name, variation = field_of(task, "task_name"), int(field_of(task, "variation"))
        self.simulator.load(name, variation, task.get("simplifications") or "")
        observation, info = self.simulator.reset()
        actions = "\n".join(self.simulator.get_possible_actions())
        return {
            "instructions": f"The actions are:\n{actions}\n\n{ADVICE}",
            "task": self.simulator.get_task_description(),
            "observation": observation,
            "reward": self.reward_for(info["score"]),
        }

    def step(self, action: str) -> Reply:
        # The second value is the change in the score.
        observation, _, done, info = self.simulator.step(action)
        return {
            "observation": observation,
            "reward": self.reward_for(info["score"]),
            "done": done,
            "failed": observation.startswith(REJECTIONS),
        }

    def close(self) -> None:
        self.simulator.close()


def list_tasks(simulator: ScienceWorldEnv, options: argparse.Namespace) -> Iterator[Task]:
    known = simulator.get_task_names()
    if unknown := [name for name in options.only or [] if name not in known]:
        raise SystemExit(f'There is no task "{unknown[0]}". Choose from: {", ".join(known)}')
    for name in dict.fromkeys(options.only or known):
        # The splits are those of the task that is loaded.
        simulator.load(name, 0, options.simplifications)
        for variation in getattr(simulator, f"get_variations_{options.split}")()[: options.variations]:
            simulator.load(name, variation, options.simplifications)
            yield {
                "task_id": f"{name}-{variation}",
                "task": simulator.get_task_description(),
                "category": name,
                "task_name": name,
                "variation": variation,
                "simplifications": options.simplifications,
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    tasks = commands.add_parser("tasks", help="write the tasks file of a split")
    tasks.add_argument("split", choices=["train", "dev", "test"])
    tasks.add_argument("-o", "--output", type=Path, default=Path("tasks.jsonl"), help="default: tasks.jsonl")
    tasks.add_argument("--only", nargs="+", metavar="NAME", help="of the 30 kinds of task, such as boil")
    tasks.add_argument("--variations", type=int, metavar="N", help="only the first N of each kind")
    tasks.add_argument("--simplifications", default="", metavar="A,B", help="such as easy or openDoors; default: none")
    play = commands.add_parser("play", help="be the plan's environment")
    play.add_argument(
        "--reward",
        choices=["score", "progress", "success"],
        default="score",
        help="score (default): from 0 to 1, and 0 for a failed task; progress: a failed task keeps the score that it "
        "had before; success: 1 for a full score, or else 0",
    )
    options = parser.parse_args()
    if options.command == "play":
        serve(lambda: ScienceWorld(options.reward))
    else:
        with closing(open_simulator()) as simulator:
            write_tasks(options.output, list_tasks(simulator, options))


if __name__ == "__main__":
    main()
