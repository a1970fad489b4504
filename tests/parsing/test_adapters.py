"""Adapters change the encoder's vectors as training meant them to, and travel with their model."""

import math
from dataclasses import replace
from itertools import repeat

import numpy as np
import pytest
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import adapter_training
from annotator.nlp.parsing.adapters import Adapter, packed
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.recipes import adapter_recipe
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.starter import load_starter
from annotator.nlp.parsing.training import Settings, update
from annotator.nlp.parsing.word_vectors import word_vectors
from annotator.nlp.progress import no_progress
from tests.parsing.tiny import WIDTH
from tests.parsing.toy import everyday, parsed
from tests.samples import tree

pytestmark = pytest.mark.usefixtures("tiny_starter")


def with_adapters(parser, adapters):
    encoder = replace(parser.model.encoder, adapters=adapters)
    return replace(parser, model=replace(parser.model, encoder=encoder))


@pytest.mark.parametrize("quick", [False, True])
def test_merged_adapters_give_the_vectors_that_training_saw(quick, monkeypatch):
    monkeypatch.setattr(adapter_training, "_RATE", 0.01)
    model, sentences = load_starter("en").model, everyday(20)
    plain = replace(model.encoder, adapters=b"", quick=quick)
    too_long = tree(" ".join(["abc"] * 100))
    lessons = list(adapter_training.lessons(plain, model.numbering, [*sentences, too_long]))
    assert len(lessons) == len(sentences)
    run = Run.start(math.inf, 0, lambda: 0.0, no_progress)
    fitting = adapter_training._AdapterFitting(
        replace(model, encoder=plain), adapter_recipe(1000, 2), run
    )
    fitting.fit(repeat(lessons))

    trained = fitting._batch(lessons[:1]).vectors[0, 1:].detach().numpy()
    merged, unadapted = (
        np.abs(word_vectors(encoder, sentences[:1])[0] - trained).mean()
        for encoder in (fitting.result().encoder, plain)
    )
    assert merged < unadapted / 10


def test_a_model_keeps_its_adapters_whatever_starter_is_installed(tmp_path, monkeypatch):
    starter = load_starter("en")
    parser = update(starter, everyday(5), [], Settings())
    parser.save(tmp_path / "model")
    monkeypatch.delenv("TREEMEND_STARTER_DIR")
    loaded = Parser.load(tmp_path / "model")
    assert loaded.model.encoder.adapters == starter.model.encoder.adapters != b""
    assert parsed(loaded, everyday(5, seed=1)) == parsed(parser, everyday(5, seed=1))


@pytest.mark.parametrize(
    ("down", "up", "cause"),
    [
        (torch.ones(2, WIDTH), torch.ones(WIDTH, 3), "impossible adapters"),
        (torch.ones(2, WIDTH), torch.full((WIDTH, 2), math.nan), "impossible weights"),
        (torch.ones(2, WIDTH + 1), torch.ones(WIDTH, 2), "do not fit its encoder"),
    ],
)
def test_impossible_adapters_are_named(tmp_path, down, up, cause):
    adapters = {"encoder.layer.7.output.dense": Adapter(down, up, torch.ones(WIDTH))}
    with_adapters(load_starter("en"), packed(adapters)).save(tmp_path / "model")
    with pytest.raises(InputError, match=cause):
        parsed(Parser.load(tmp_path / "model"), everyday(1))
