"""Trains a LoRA adapter to choose an interface: SFT on oracle labels, then DPO on preference pairs.

It is for one GPU (CUDA_VISIBLE_DEVICES=0). The defaults are untuned, and a few dozen tasks need higher rates. To score
on another benchmark, export each with its --benchmark and --split 0.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from datasets import Dataset
from peft import LoraConfig, PeftModel
from transformers import PreTrainedTokenizerBase, set_seed
from trl.trainer.dpo_config import DPOConfig
from trl.trainer.dpo_trainer import DPOTrainer
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from lora_data import Record, read_records, require_one_split, write_trained_on
from lora_model import ON_GPU, USE_BF16, load_model, load_tokenizer, require_fit


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("sft", type=Path, help='from "skillalign export sft"')
    add("dpo", type=Path, nargs="?", help='from "skillalign export dpo"; without it, training stops after SFT')
    add("-o", "--output", type=Path, default=Path("policy"), help="a new folder for the adapters")
    add("--model", default="Qwen/Qwen3-4B", help="a chat model's name on Hugging Face, or its folder")
    add("--rank", type=int, default=16, help="of the adapter, on every linear layer")
    # TRL's own rates, 2e-5 and 1e-6, are for training every weight. An adapter needs about ten times as much.
    add("--sft-rate", type=float, default=2e-4, help="learning rate")
    add("--dpo-rate", type=float, default=1e-5, help="learning rate")
    add("--sft-epochs", type=float, default=3, help="passes over the labels")
    add("--dpo-epochs", type=float, default=1, help="passes over the pairs")
    add("--dpo-beta", type=float, default=0.1, help="the higher, the closer DPO stays to the SFT adapter")
    add("--batch-size", type=int, default=8, help="records for each update")
    add("--seed", type=int, default=0, help="decides the adapter's first weights and the order of records")
    return parser.parse_args()


def shared_settings(options: argparse.Namespace) -> dict[str, Any]:
    return {
        "output_dir": str(options.output),
        # TRL's default cuts a record at 1,024 tokens, and drops it if no answer is left.
        "max_length": None,
        # One record at a time, so that memory depends only on the longest prompt.
        "per_device_train_batch_size": 1,
        "gradient_accumulation_steps": options.batch_size,
        "gradient_checkpointing": ON_GPU,
        "warmup_steps": 0.1,
        "bf16": USE_BF16,
        "use_cpu": not ON_GPU,
        "seed": options.seed,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
    }


def dataset_of(records: list[Record]) -> Dataset:
    return Dataset.from_list([{"prompt": record.prompt, **record.answers} for record in records])


def train_and_save(trainer: SFTTrainer | DPOTrainer, tokenizer: PreTrainedTokenizerBase, folder: Path) -> None:
    trainer.train()
    assert isinstance(trainer.model, PeftModel)
    tokenizer.save_pretrained(folder)
    (folder / "log.json").write_text(json.dumps(trainer.state.log_history, indent=1))
    trainer.model.save_pretrained(str(folder), selected_adapters=["default"])


def train_sft(options: argparse.Namespace, tokenizer: PreTrainedTokenizerBase, labels: list[Record]) -> None:
    trainer = SFTTrainer(
        model=load_model(options.model),
        args=SFTConfig(learning_rate=options.sft_rate, num_train_epochs=options.sft_epochs, **shared_settings(options)),
        train_dataset=dataset_of(labels),
        processing_class=tokenizer,
        peft_config=LoraConfig(
            task_type="CAUSAL_LM", target_modules="all-linear", r=options.rank, lora_alpha=2 * options.rank
        ),
    )
    train_and_save(trainer, tokenizer, options.output / "sft")


def train_dpo(options: argparse.Namespace, tokenizer: PreTrainedTokenizerBase, pairs: list[Record]) -> None:
    # Given a trained adapter, TRL keeps a frozen copy of it as the reference.
    trainer = DPOTrainer(
        model=PeftModel.from_pretrained(load_model(options.model), options.output / "sft", is_trainable=True),
        args=DPOConfig(
            learning_rate=options.dpo_rate,
            num_train_epochs=options.dpo_epochs,
            beta=options.dpo_beta,
            **shared_settings(options),
        ),
        train_dataset=dataset_of(pairs),
        processing_class=tokenizer,
    )
    train_and_save(trainer, tokenizer, options.output / "dpo")


def main() -> None:
    options = parse_options()
    if options.output.exists():
        raise SystemExit(f"{options.output} already exists. Name a new folder with -o.")
    if Path(options.model).is_dir():
        # The adapter records where its model is, and may be used from another folder.
        options.model = str(Path(options.model).resolve())
    labels = read_records(options.sft, "sft")
    pairs = read_records(options.dpo, "dpo") if options.dpo else []
    require_one_split(labels, pairs)
    tokenizer = load_tokenizer(options.model)
    require_fit(options.model, tokenizer, labels + pairs)

    options.output.mkdir(parents=True)
    write_trained_on(options.output, labels)
    (options.output / "options.json").write_text(json.dumps(vars(options), default=str, indent=1))
    # A trainer seeds only after it has drawn the adapter's first weights.
    set_seed(options.seed)
    train_sft(options, tokenizer, labels)
    if pairs:
        train_dpo(options, tokenizer, pairs)
    print(f"Trained on {len(labels)} labels and {len(pairs)} pairs. The adapters are in {options.output}.")


if __name__ == "__main__":
    main()
