"""Reads the files of `skillalign export sft` and `export dpo`, and keeps held-out tasks out of training."""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Messages = list[dict[str, str]]

ANSWER_FIELDS = {"sft": ("completion",), "dpo": ("chosen", "rejected")}
TRAINED_ON = "trained-on.json"


class Task(NamedTuple):
    benchmark: str
    id: str
    first_line: str


@dataclass(frozen=True)
class Record:
    where: str
    task: Task
    factors: dict[str, str]
    interfaces: list[str]
    prompt: Messages
    answers: dict[str, Messages]


def to_record(fields: dict[str, Any], stage: str, where: str) -> Record:
    if isinstance(fields["prompt"], str):
        raise SystemExit(f"{where}: the prompt is plain text; export it without --form standard")
    stated = re.search(r"^Task: (.*)", fields["prompt"][-1]["content"], re.MULTILINE)
    return Record(
        where=where,
        task=Task(fields["factors"]["benchmark"], fields["task_id"], stated[1] if stated else ""),
        factors=fields["factors"],
        interfaces=fields["interfaces"],
        prompt=fields["prompt"],
        answers={name: fields[name] for name in ANSWER_FIELDS[stage]},
    )


def read_records(file: Path, stage: str) -> list[Record]:
    try:
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    except (OSError, EOFError) as error:
        raise SystemExit(f"Cannot read {file}: {error}") from error
    records = []
    # As bytes, because text would also be split at the Unicode separators inside a JSON string.
    for number, line in enumerate(content.splitlines(), start=1):
        where = f"{file}:{number}"
        try:
            if line.strip():
                records.append(to_record(json.loads(line), stage, where))
        except (KeyError, TypeError, ValueError) as error:
            fault = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise SystemExit(f'{where}: not a record of "skillalign export {stage}": {fault}') from error
    if not records:
        raise SystemExit(f"{file} has no records")
    return records


def require_one_split(labels: list[Record], pairs: list[Record]) -> None:
    """Every task of a split has a label, so a pair on any other task comes from another split."""
    labelled = {record.task for record in labels}
    for record in pairs:
        if record.task not in labelled:
            raise SystemExit(
                f'{record.where}: the task "{record.task.id}" is not in the SFT file, so it may be held out. '
                "Export both files with the same filters, --split and --seed."
            )


def write_trained_on(policy: Path, records: Iterable[Record]) -> None:
    (policy / TRAINED_ON).write_text(json.dumps(sorted({record.task for record in records})))


def read_trained_on(policy: Path) -> list[Task]:
    if not (policy / TRAINED_ON).is_file():
        raise SystemExit(f"{policy} is not a folder that lora_train.py wrote: it has no {TRAINED_ON}")
    return [Task(*fields) for fields in json.loads((policy / TRAINED_ON).read_text())]


def require_unseen(records: list[Record], trained_on: list[Task]) -> None:
    """Benchmarks may number their tasks alike, so across two of them the text must match as well as the id."""
    by_benchmark = {(task.benchmark, task.id) for task in trained_on}
    by_text = {(task.first_line, task.id) for task in trained_on}
    for record in records:
        task = record.task
        if (task.benchmark, task.id) in by_benchmark or (task.first_line, task.id) in by_text:
            raise SystemExit(
                f'{record.where}: the policy was trained on the task "{task.id}", so its score would mean nothing. '
                "Give the .test file of the same export, or an export of another benchmark."
            )
