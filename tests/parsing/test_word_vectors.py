"""The pretrained encoder's path, on a tiny encoder that is built here."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from annotator.nlp.parsing import vector_cache
from annotator.nlp.parsing.encoder_files import EncoderUnavailable, download, is_downloaded
from annotator.nlp.parsing.encoders import STARTER_ENCODER, find_encoder
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train, update
from annotator.nlp.parsing.transformer import Transformer
from annotator.nlp.parsing.vector_cache import VectorCache
from annotator.nlp.parsing.word_vectors import piece_vectors, word_vectors
from tests.parsing.tiny import WIDTH
from tests.parsing.toy import everyday, scores, statutes
from tests.samples import tree

TEXTS = [[0, 5, 9, 7, 30, 2], [0, 12, 2]]


@pytest.fixture
def cache_folder(tmp_path, monkeypatch, tiny_starter):
    monkeypatch.setenv("TREEMEND_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tiny(cache_folder):
    return find_encoder(STARTER_ENCODER)


def test_a_model_on_the_encoder_alone_trains_reloads_and_updates(tiny, tmp_path):
    train(everyday(20), Settings(encoder=tiny.name, from_starter=False)).save(tmp_path / "model")
    parser = update(Parser.load(tmp_path / "model"), statutes(5), everyday(20), Settings())
    assert (parser.encoder_name, parser.from_starter) == (tiny.name, False)
    assert scores(parser, statutes(10, seed=1))["LAS"] >= 90


def test_the_layers_compute_what_the_transformers_library_does(tiny):
    reference = pytest.importorskip("transformers").AutoModel.from_pretrained(tiny.folder)
    found = Transformer(replace(tiny, quick=False), tiny.folder).states(TEXTS)
    for text, states in zip(TEXTS, found, strict=True):
        layers = reference(torch.tensor([text]), output_hidden_states=True).hidden_states
        assert torch.allclose(states, torch.cat(layers[5:9]).mean(0), atol=1e-4)


def test_eight_bits_change_a_vector_little_and_its_batch_changes_nothing(tiny):
    exact = Transformer(replace(tiny, quick=False), tiny.folder).states(TEXTS)[0]
    quick = Transformer(replace(tiny, outliers=(3, 7)), tiny.folder)
    assert torch.cosine_similarity(quick.states(TEXTS)[0], exact).min() > 0.999
    assert torch.allclose(quick.states(TEXTS)[0], quick.states(TEXTS[:1])[0], atol=1e-4)


def test_the_pieces_of_raw_text_point_at_their_letters(tiny):
    text = "ab cd" * 100
    pieces, none = piece_vectors(tiny, [text, ""])
    assert "".join(text[start:end] for start, end in pieces.offsets[1:]) == text
    assert (pieces.vectors.shape, none.vectors.shape) == ((501, WIDTH), (0, WIDTH))


def test_a_sentence_longer_than_the_window_gets_each_words_own_vector(tiny):
    letters = np.random.default_rng(0).choice(["a", "b"], size=1500)
    [vectors] = word_vectors(tiny, [tree(" ".join(letters))])
    # Untrained, a vector is mostly its letter's plus its position's, so a shift would blur these.
    apart = vectors[letters == "a"].mean(0) - vectors[letters == "b"].mean(0)
    side = (vectors - vectors.mean(0)) @ apart > 0
    assert (side == (letters == "a")).mean() > 0.95


def test_a_word_without_pieces_gets_a_vector(tiny):
    [vectors] = word_vectors(tiny, [tree("a \u200b " + "b" * 5000)])
    assert vectors.shape == (3, WIDTH)
    assert np.isfinite(vectors).all()


def test_a_sentence_is_encoded_once(tiny):
    [sentence] = everyday(1)
    [computed] = word_vectors(tiny, [sentence])
    with VectorCache(tiny) as cache:
        assert (cache.read([sentence.words_hash])[sentence.words_hash] == computed).all()
        cache.write({sentence.words_hash: np.ones_like(computed)})
    assert (word_vectors(tiny, [sentence])[0] == 1).all()


def test_the_oldest_vectors_give_way(tiny, monkeypatch):
    monkeypatch.setattr(vector_cache, "MAX_BYTES", 500_000)
    keys = [str(number) for number in range(100)]
    with VectorCache(tiny) as cache:
        for key in keys:
            cache.write({key: np.zeros((250, WIDTH), np.float16)})
        kept = list(cache.read(keys))
    assert 10 < len(kept) <= 500_000 // (250 * WIDTH * 2)
    assert kept == keys[-len(kept) :]


def test_a_damaged_cache_only_misses(tiny, cache_folder):
    cache_folder.mkdir()
    (cache_folder / "vectors.sqlite3").write_text("not a database" * 100)
    with VectorCache(tiny) as cache:
        assert cache.read(["key"]) == {}


def test_without_a_network_the_download_says_why_it_failed(offline):
    encoder = find_encoder(STARTER_ENCODER)
    assert not is_downloaded(encoder)
    with pytest.raises(EncoderUnavailable, match="check the connection"):
        download(encoder)
