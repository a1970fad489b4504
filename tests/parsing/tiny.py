"""A tiny encoder with random weights, and a tiny starter over it, so that no test downloads."""

import json
import math
import string

import safetensors.torch
import torch
from tokenizers import Tokenizer, models, pre_tokenizers

from annotator.nlp.parsing.network import Shape
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.starter_training import adapt_encoder, train_network, with_tables
from annotator.nlp.progress import no_progress
from tests.parsing.toy import everyday, foreign

WIDTH, LAYERS = 32, 8
PIECES = ["<s>", "<pad>", "</s>", "<unk>", "▁", *string.ascii_lowercase, "."]
SHAPE = Shape(embedding=32, hidden=32, layers=2, arc=32, relation=32, residual=True)


def write_encoder(folder):
    """It has XLM-R's files, and cuts words into letters."""
    folder.mkdir(parents=True)
    cutter = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], unk_id=3))
    cutter.pre_tokenizer = pre_tokenizers.Metaspace()
    cutter.save(str(folder / "tokenizer.json"))
    config = {
        "model_type": "xlm-roberta",
        "vocab_size": len(PIECES),
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "max_position_embeddings": 514,
        "type_vocab_size": 1,
        "pad_token_id": 1,
        "layer_norm_eps": 1e-5,
    }
    (folder / "config.json").write_text(json.dumps(config))
    safetensors.torch.save_file(_weights(), folder / "model.safetensors", {"format": "pt"})


def write_starter(folder):
    """It knows `en`, the toy language, and `xx`, which has other features and a subtype."""
    treebanks = {"en": everyday(120, seed=7), "xx": foreign(120, seed=8)}
    run = Run.start(math.inf, 0, lambda: 0.0, no_progress)
    trained = adapt_encoder(train_network(treebanks, 8, run, SHAPE), treebanks, 1, run)
    with_tables(trained, treebanks).save(folder)


def _weights():
    chance = torch.Generator().manual_seed(0)

    def drawn(*shape, size=0.05):
        return size * torch.randn(shape, generator=chance)

    weights = {
        "embeddings.word_embeddings.weight": drawn(len(PIECES), WIDTH, size=1),
        "embeddings.position_embeddings.weight": drawn(514, WIDTH, size=0.2),
        "embeddings.token_type_embeddings.weight": drawn(1, WIDTH),
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        roles = [f"attention.self.{role}" for role in ("query", "key", "value")]
        for name in (*roles, "attention.output.dense", "intermediate.dense", "output.dense"):
            weights[f"{layer}.{name}.weight"] = drawn(WIDTH, WIDTH)
            weights[f"{layer}.{name}.bias"] = drawn(WIDTH)
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = 1 + drawn(WIDTH)
        weights[f"{name}.LayerNorm.bias"] = drawn(WIDTH)
    return {f"roberta.{name}": weight for name, weight in weights.items()}
