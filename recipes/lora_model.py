"""Loads a chat model, and turns records into the same tokens for training and for prediction."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from lora_data import Messages, Record

ON_GPU = torch.cuda.is_available()
USE_BF16 = ON_GPU and torch.cuda.is_bf16_supported(including_emulation=False)

# Qwen3 reasons first unless told not to. Written into the template, the setting is saved with the adapter.
NO_THINKING = "{%- set enable_thinking = false -%}"


def load_model(name: str) -> PreTrainedModel:
    dtype = torch.bfloat16 if USE_BF16 else torch.float32
    return AutoModelForCausalLM.from_pretrained(name, dtype=dtype, device_map="cuda" if ON_GPU else "cpu")


def load_tokenizer(name: str | Path) -> PreTrainedTokenizerBase:
    tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(name)
    if not tokenizer.chat_template:
        raise SystemExit(f"{name} has no chat template; choose an instruction-tuned model")
    template = tokenizer.get_chat_template()
    if "enable_thinking" in template and not template.startswith(NO_THINKING):
        tokenizer.chat_template = NO_THINKING + template
    return tokenizer


def chat_tokens(tokenizer: PreTrainedTokenizerBase, messages: Messages) -> list[int]:
    asking = messages[-1]["role"] == "user"
    return cast("list[int]", tokenizer.apply_chat_template(messages, add_generation_prompt=asking, return_dict=False))


def encode(tokenizer: PreTrainedTokenizerBase, record: Record) -> tuple[list[int], dict[str, list[int]]]:
    """The prompt's tokens, and those that follow it in each interface's answer, with the end of the turn."""
    prompt = chat_tokens(tokenizer, record.prompt)
    answers = {}
    for name in record.interfaces:
        whole = chat_tokens(tokenizer, [*record.prompt, {"role": "assistant", "content": name}])
        if whole[: len(prompt)] != prompt:
            raise SystemExit(
                "This model's chat template writes a prompt differently once it has an answer, so the model would be "
                "asked something other than it was trained on. Choose a model that can answer without reasoning."
            )
        answers[name] = whole[len(prompt) :]
    return prompt, answers


def require_fit(model: str, tokenizer: PreTrainedTokenizerBase, records: Iterable[Record]) -> None:
    """Nothing is ever truncated: the answer comes last, so it would be the first thing lost."""
    window = AutoConfig.from_pretrained(model).get_text_config().max_position_embeddings
    for record in records:
        prompt, answers = encode(tokenizer, record)
        length = len(prompt) + max(map(len, answers.values()))
        if length > window:
            raise SystemExit(f"{record.where}: {length} tokens with its answer, but {model} takes only {window}")
