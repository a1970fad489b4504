#!/bin/sh
# Installs PyTorch's CPU build with the given pip. The default build for Linux is gigabytes of CUDA.
# A copy that is installed already, or that pip is set up to find on disk, is used first.
set -eu
torch=$(grep '^torch==' requirements.lock)
"$1" install --quiet --no-deps --no-index "$torch" 2>/dev/null ||
    "$1" install --quiet --no-deps --index-url "${TORCH_INDEX:-https://download.pytorch.org/whl/cpu}" "$torch" ||
    "$1" install --quiet --no-deps "$torch"
