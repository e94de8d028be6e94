"""Converts a SmolLM2 or all-MiniLM model from Hugging Face to the GGUF file that llama-server reads.

    pip install gguf huggingface_hub safetensors torch
    python to_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct smollm2.gguf

conda-forge's llama.cpp comes without the project's own converter, which is the one to use for any other model.
Exits 77 when the model cannot be downloaded.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
# Tokenizer and pooling settings are fixed below, and would be silently wrong for another family.
FAMILIES = ("HuggingFaceTB/SmolLM2-", "sentence-transformers/all-MiniLM-")
UNAVAILABLE = 77

Json = dict[str, Any]


def add_vocabulary(writer: gguf.GGUFWriter, tokenizer: Json, *, word_piece: bool) -> None:
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.__getitem__)

    def spelled(token: str) -> str:
        # WordPiece marks the pieces that continue a word, and llama.cpp those that start one.
        if not word_piece or token in special:
            return token
        return token[2:] if token.startswith("##") else f"\u2581{token}"

    writer.add_token_list([spelled(token) for token in tokens])
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])


def describe_llama(writer: gguf.GGUFWriter, config: Json, tokenizer: Json, template: str) -> None:
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    add_vocabulary(writer, tokenizer, word_piece=False)
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)


def describe_bert(writer: gguf.GGUFWriter, config: Json, tokenizer: Json) -> None:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_tokenizer_model("bert")
    add_vocabulary(writer, tokenizer, word_piece=True)


def interleaved(weight: torch.Tensor, heads: int) -> torch.Tensor:
    """Transformers rotates a head's first half against its second, and llama.cpp each row against the next."""
    halves = weight.reshape(heads, 2, -1, weight.shape[1])
    return halves.transpose(1, 2).flatten(0, 2)


def add_weights(writer: gguf.GGUFWriter, architecture: gguf.MODEL_ARCH, config: Json, file: Path) -> None:
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, weight in load_file(file).items():
        # A sentence's vector is the mean of its tokens', which needs neither.
        if name.startswith("pooler.") or name.endswith("position_ids"):
            continue
        renamed = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if renamed is None:
            sys.exit(f"llama.cpp has no name for the tensor {name}.")
        heads = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}.get(name.split(".")[-2])
        ordered = interleaved(weight, config[heads]) if heads else weight
        is_halved = architecture == gguf.MODEL_ARCH.LLAMA and weight.ndim == 2
        writer.add_tensor(renamed, ordered.to(torch.float16 if is_halved else torch.float32).numpy())


def convert(files: list[Path], output: Path) -> None:
    config, tokenizer, settings = (json.loads(file.read_text(encoding="utf-8")) for file in files[:3])
    is_llama = config["model_type"] == "llama"
    writer = gguf.GGUFWriter(output, config["model_type"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    if is_llama:
        describe_llama(writer, config, tokenizer, settings["chat_template"])
    else:
        describe_bert(writer, config, tokenizer)
    add_weights(writer, gguf.MODEL_ARCH.LLAMA if is_llama else gguf.MODEL_ARCH.BERT, config, files[3])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="its name on Hugging Face")
    parser.add_argument("output", type=Path, help="the GGUF file to write")
    args = parser.parse_args()
    if not args.model.startswith(FAMILIES):
        parser.error(f"the model's name must start with {' or '.join(FAMILIES)}; found {args.model}")
    try:
        files = [Path(hf_hub_download(args.model, name)) for name in FILES]
    except OSError as error:
        print(f"Could not download {args.model}: {error}", file=sys.stderr)
        sys.exit(UNAVAILABLE)
    convert(files, args.output)


if __name__ == "__main__":
    main()
