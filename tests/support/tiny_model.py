"""Writes a model that llama.cpp can serve on one core: `python -m tests.support.tiny_model DIR`.

The language model is SmolLM2-135M-Instruct, with a chat template that knows tools. The image
projector is random: the server decodes and counts pictures, and the model understands none.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
CALL = '<tool_call>\n{"name": "%s", "arguments": %s}\n</tool_call>'
TEMPLATE = "".join(
    [
        "{% if tools %}<|im_start|>system\nYou have these tools: {{ tools | tojson }}\n",
        "Use one like this: " + CALL % ("look", "{}") + "<|im_end|>\n{% endif %}",
        "{% for message in messages %}",
        "<|im_start|>{{ message.role }}\n{{ message.content or '' }}",
        "{% for call in message.tool_calls or [] %}",
        CALL % ("{{ call.function.name }}", "{{ call.function.arguments | tojson }}"),
        "{% endfor %}<|im_end|>\n{% endfor %}",
        "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}",
    ]
)


def fetched(name):
    return Path(hf_hub_download(SOURCE, name)).read_bytes()


def language_model(path, config):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, config)
    add_weights(writer, config)
    return writer


def add_tokenizer(writer, config):
    tokenizer = json.loads(fetched("tokenizer.json"))
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kind = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([tokens[number] for number in sorted(tokens)])
    writer.add_token_types([kind.CONTROL if n in special else kind.NORMAL for n in sorted(tokens)])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(TEMPLATE)


def add_weights(writer, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, tensor in safetensors.deserialize(fetched("model.safetensors")):
        raw = np.frombuffer(tensor["data"], np.uint8)
        weights = gguf.dequantize(raw, gguf.GGMLQuantizationType.BF16).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):
            # Rotary pairs lie half a head apart in the source, and side by side in llama.cpp.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.transpose(0, 2, 1, 3).reshape(weights.shape)
        target = names.get_name(name, try_suffixes=[".weight"])
        if weights.ndim == 1:
            writer.add_tensor(target, weights)
        else:
            writer.add_tensor(target, gguf.quantize(weights, eight_bits), raw_dtype=eight_bits)


def projector(path, config):
    side, patch, width, model_width = 128, 8, 32, config["hidden_size"]
    writer = gguf.GGUFWriter(path, "clip")
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type("gemma3")
    writer.add_vision_image_size(side)
    writer.add_vision_patch_size(patch)
    writer.add_vision_embedding_length(width)
    writer.add_vision_feed_forward_length(width)
    writer.add_vision_block_count(0)
    writer.add_vision_head_count(1)
    writer.add_vision_projection_dim(model_width)
    writer.add_vision_attention_layernorm_eps(1e-6)
    writer.add_vision_image_mean([0.5, 0.5, 0.5])
    writer.add_vision_image_std([0.5, 0.5, 0.5])
    shapes = {
        "v.patch_embd.weight": (width, 3, patch, patch),
        "v.position_embd.weight": ((side // patch) ** 2, width),
        "mm.soft_emb_norm.weight": (width,),
        "mm.input_projection.weight": (width, model_width),
    }
    generator = np.random.default_rng(0)
    for name, shape in shapes.items():
        writer.add_tensor(name, generator.standard_normal(shape, np.float32) / 20)
    return writer


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    config = json.loads(fetched("config.json"))
    for build in language_model, projector:
        writer = build(folder / f"{build.__name__}.gguf", config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
