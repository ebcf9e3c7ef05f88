#!/usr/bin/env bash
# A real llama.cpp server, and a tiny model for it, as a peer for the model client's tests.
set -euo pipefail
home="$ARENA_TEST_TOOLS/llama"

if [ ! -x "$home/bin/llama-server" ]; then
  micromamba create --quiet --yes --prefix "$home" --channel conda-forge 'llama.cpp=9222=cpu*'
fi
if [ ! -f "$home/models/projector.gguf" ]; then
  # In a folder of its own, so that the project's environment holds only what it declares.
  converter="$(mktemp -d)"
  trap 'rm -rf "$converter"' EXIT
  python -m pip install --quiet --target "$converter" gguf huggingface_hub safetensors
  PYTHONPATH="$converter" python -m tests.support.tiny_model "$home/models"
fi
