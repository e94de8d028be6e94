"""Has each adapter of lora_train.py choose for held-out tasks, in a file that `skillalign policy import` reads."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import torch
from peft import PeftConfig, PeftModel
from tqdm import tqdm

from lora_data import Record, read_records, read_trained_on, require_unseen
from lora_model import encode, load_model, load_tokenizer, require_fit


@torch.inference_mode()
def choose(model: PeftModel, prompt: list[int], answers: dict[str, list[int]]) -> str:
    """Greedy decoding that may only spell one of the answers, and stops once a single one is left."""
    said: list[int] = []
    while len(answers) > 1:
        tokens = torch.tensor([prompt + said], device=model.device)
        logits = model(input_ids=tokens, logits_to_keep=1, use_cache=False).logits[0, -1]
        if logits.isnan().any():
            raise SystemExit("The model's output is not a number, so training diverged. Lower the learning rate.")
        at = len(said)
        allowed = sorted({answer[at] for answer in answers.values()})
        said.append(allowed[int(logits[allowed].argmax())])
        answers = {name: answer for name, answer in answers.items() if answer[at] == said[at]}
    return next(iter(answers))


def predict(adapter: Path, policy: str, records: list[Record]) -> Iterator[dict[str, object]]:
    base = str(PeftConfig.from_pretrained(str(adapter)).base_model_name_or_path)
    tokenizer = load_tokenizer(adapter)
    require_fit(base, tokenizer, records)
    model = PeftModel.from_pretrained(load_model(base), adapter)
    for record in tqdm(records, desc=policy):
        choice = choose(model, *encode(tokenizer, record))
        yield {"policy": policy, "task_id": record.task.id, "interface": choice, "factors": record.factors}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("policy", type=Path, help="the folder that lora_train.py wrote")
    add("tasks", type=Path, help='from "skillalign export sft", such as sft.test.jsonl; its labels are not used')
    add("-o", "--output", type=Path, default=Path("predictions.jsonl"), help="the predictions file")
    add("--name", default="lora", help="the policies are NAME-sft and NAME-dpo")
    options = parser.parse_args()

    records = read_records(options.tasks, "sft")
    require_unseen(records, read_trained_on(options.policy))
    stages = [stage for stage in ("sft", "dpo") if (options.policy / stage / "adapter_config.json").is_file()]
    if not stages:
        raise SystemExit(f"{options.policy} has no adapter: its training did not finish")
    predictions = [
        prediction
        for stage in stages
        for prediction in predict(options.policy / stage, f"{options.name}-{stage}", records)
    ]
    options.output.write_text("".join(f"{json.dumps(prediction)}\n" for prediction in predictions))
    print(f"Wrote {len(records)} predictions for {' and for '.join(stages)} to {options.output}.")


if __name__ == "__main__":
    main()
