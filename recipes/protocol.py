"""SkillAlign's environment protocol: each line of JSON on stdin gets one on stdout."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NotRequired, Protocol, TypedDict

Task = dict[str, Any]


class Reply(TypedDict):
    observation: str
    # The episode's score so far, not the step's.
    reward: float
    done: NotRequired[bool]
    failed: NotRequired[bool]
    instructions: NotRequired[str]
    task: NotRequired[str]


class Episode(Protocol):
    def start(self, task: Task) -> Reply: ...
    def step(self, action: str) -> Reply: ...
    def close(self) -> None: ...


def serve(create: Callable[[], Episode]) -> None:
    """Plays one episode. A fault is sent as `error`, which leaves it unscored instead of blaming the agent."""
    with ExitStack() as stack:
        # Simulators print as they please, some from C, so the descriptor itself is pointed at stderr.
        replies = stack.enter_context(os.fdopen(os.dup(1), "w"))
        os.dup2(2, 1)
        try:
            episode = stack.enter_context(closing(create()))
            for line in sys.stdin.buffer:
                message = json.loads(line)
                is_reset = message["type"] == "reset"
                reply = episode.start(message["data"]) if is_reset else episode.step(message["action"])
                print(json.dumps(reply), file=replies, flush=True)
        except Exception as error:
            traceback.print_exc()
            print(json.dumps({"error": f"{type(error).__name__}: {error}"}), file=replies, flush=True)
            raise SystemExit(1) from error


def field_of(task: Task, name: str) -> Any:
    if name not in task:
        raise ValueError(f'the task has no "{name}"; write the tasks file with this program\'s "tasks" command')
    return task[name]


def write_tasks(file: Path, tasks: Iterable[Task]) -> None:
    lines = [f"{json.dumps(task)}\n" for task in tasks]
    file.write_text("".join(lines))
    print(f"Wrote {len(lines)} tasks to {file}.")
