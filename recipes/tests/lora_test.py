"""What the training run cannot show. lora.ts runs this beside its exports, with a model's name as the argument."""

import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
import trl
from datasets import load_dataset
from transformers import PreTrainedTokenizerBase, Qwen2Tokenizer
from trl.trainer.dpo_config import DPOConfig
from trl.trainer.dpo_trainer import DPOTrainer
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from lora_data import Task, read_records, require_one_split, require_unseen
from lora_model import encode, load_tokenizer, require_fit
from lora_predict import choose

MODEL = sys.argv.pop()
LABELS = read_records(Path("sft.jsonl"), "sft")


def with_template(name: str) -> PreTrainedTokenizerBase:
    """Qwen's way of splitting text, over the small model's vocabulary, under a chat template that TRL ships."""
    tokenizer = Qwen2Tokenizer.from_pretrained(MODEL)
    tokenizer.add_tokens(["<think>", "</think>"])
    tokenizer.chat_template = (Path(trl.__file__).parent / "chat_templates" / f"{name}.jinja").read_text()
    with tempfile.TemporaryDirectory() as folder:
        tokenizer.save_pretrained(folder)
        return load_tokenizer(folder)


class Data(unittest.TestCase):
    def test_pairs_of_another_split_are_refused(self) -> None:
        with self.assertRaisesRegex(SystemExit, r"dpo\.test\.jsonl:1: .* may be held out"):
            require_one_split(LABELS, read_records(Path("dpo.test.jsonl"), "dpo"))

    def test_another_benchmark_may_reuse_an_id_but_not_a_task(self) -> None:
        trained_on = [Task("science", "7", "Boil water.")]
        require_unseen([replace(LABELS[0], task=Task("home", "7", "Fetch a mug."))], trained_on)
        for task in [Task("science", "7", "Reworded."), Task("renamed", "7", "Boil water.")]:
            with self.assertRaisesRegex(SystemExit, "was trained on"):
                require_unseen([replace(LABELS[0], task=task)], trained_on)

    def test_swapped_files_are_named(self) -> None:
        with self.assertRaisesRegex(SystemExit, r"dpo\.jsonl:1: .* lacks 'completion'"):
            read_records(Path("dpo.jsonl"), "sft")

    def test_trl_trains_on_the_exports_as_they_are(self) -> None:
        settings: dict[str, Any] = {"max_steps": 1, "per_device_train_batch_size": 1, "use_cpu": True, "bf16": False}
        stages: list[Any] = [("sft", SFTTrainer, SFTConfig), ("dpo", DPOTrainer, DPOConfig)]
        for stage, trainer, config in stages:
            data = load_dataset("json", data_files=f"{stage}.jsonl", split="train[:1]", cache_dir="cache")
            trainer(MODEL, args=config(save_strategy="no", **settings), train_dataset=data).train()


class Tokens(unittest.TestCase):
    def test_qwen3_is_asked_with_its_thinking_closed_and_learns_only_the_name(self) -> None:
        tokenizer = with_template("qwen3")
        prompt, answers = encode(tokenizer, LABELS[0])
        self.assertRegex(str(tokenizer.decode(prompt)), r"assistant\n<think>\n\n</think>\n\n\Z")
        self.assertEqual(tokenizer.decode(answers["hint"]), "hint<|im_end|>\n")

    def test_a_model_that_always_thinks_is_refused(self) -> None:
        with self.assertRaisesRegex(SystemExit, "without reasoning"):
            encode(with_template("qwen3_thinking_2507"), LABELS[0])

    def test_a_prompt_beyond_the_window_is_refused(self) -> None:
        long = replace(LABELS[0], prompt=[{"role": "user", "content": " word" * 8192}])
        with self.assertRaisesRegex(SystemExit, r"sft\.jsonl:1: 82\d\d tokens .* only 8192"):
            require_fit(MODEL, load_tokenizer(MODEL), [long])

    def test_names_that_begin_alike_are_told_apart_by_later_tokens(self) -> None:
        # After the prompt it most wants token 3, which begins no answer, and then 1. After 1 it wants 2.
        wishes = {(9,): [0.0, 2.0, 1.0, 5.0], (9, 1): [1.0, 0.0, 2.0, 0.0]}

        def model(input_ids: torch.Tensor, **_: object) -> SimpleNamespace:
            return SimpleNamespace(logits=torch.tensor([[wishes[tuple(input_ids[0].tolist())]]]))

        scripted: Any = model
        scripted.device = "cpu"
        self.assertEqual(choose(scripted, [9], {"full": [1, 0], "full-v2": [1, 2, 0], "none": [2, 0]}), "full-v2")


if __name__ == "__main__":
    unittest.main()
