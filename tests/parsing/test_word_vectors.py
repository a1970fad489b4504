"""The pretrained encoder's path, on a tiny encoder that is built here."""

import string
from dataclasses import replace

import numpy as np
import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import encoders, vector_cache
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train, update
from annotator.nlp.parsing.vector_cache import VectorCache
from annotator.nlp.parsing.word_vectors import word_vectors
from tests.parsing.toy import everyday, scores, statutes
from tests.samples import tree

TINY = encoders.Encoder("For tests", "tiny", width=16, layers=(1,))


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEMEND_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def tiny_folder(tmp_path_factory):
    """A BERT with random weights, which cuts words into letters."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    letters = [*string.ascii_lowercase, "."]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def tiny(tiny_folder, monkeypatch):
    monkeypatch.setitem(encoders.ENCODERS, "tiny", replace(TINY, repository=str(tiny_folder)))
    return encoders.ENCODERS["tiny"]


def test_a_model_with_an_encoder_trains_reloads_and_updates(tiny, tmp_path):
    train(everyday(20), Settings(encoder="tiny")).save(tmp_path / "model")
    parser = update(Parser.load(tmp_path / "model"), statutes(5), everyday(20), Settings())
    assert parser.encoder_name == "tiny"
    assert scores(parser, statutes(10, seed=1))["LAS"] >= 90


def test_a_sentence_longer_than_the_window_gets_each_words_own_vector(tiny):
    letters = np.random.default_rng(0).choice(["a", "b"], size=1500)
    [vectors] = word_vectors("tiny", [tree(" ".join(letters))])
    # Untrained, a vector is mostly its letter's plus its position's, so a shift would blur these.
    apart = vectors[letters == "a"].mean(0) - vectors[letters == "b"].mean(0)
    side = (vectors - vectors.mean(0)) @ apart > 0
    assert (side == (letters == "a")).mean() > 0.95


def test_a_word_without_pieces_gets_a_vector(tiny):
    [vectors] = word_vectors("tiny", [tree("a \u200b " + "b" * 5000)])
    assert vectors.shape == (3, 16)
    assert np.isfinite(vectors).all()


def test_a_sentence_is_encoded_once(tiny):
    [sentence] = everyday(1)
    [computed] = word_vectors("tiny", [sentence])
    with VectorCache(tiny) as cache:
        assert (cache.read([sentence.words_hash])[sentence.words_hash] == computed).all()
        cache.write({sentence.words_hash: np.ones_like(computed)})
    assert (word_vectors("tiny", [sentence])[0] == 1).all()


def test_the_oldest_vectors_give_way(monkeypatch):
    monkeypatch.setattr(vector_cache, "MAX_BYTES", 500_000)
    keys = [str(number) for number in range(100)]
    with VectorCache(TINY) as cache:
        for key in keys:
            cache.write({key: np.zeros((500, 16), np.float16)})
        kept = list(cache.read(keys))
    assert 10 < len(kept) <= 500_000 // (500 * 16 * 2)
    assert kept == keys[-len(kept) :]


def test_a_damaged_cache_only_misses(cache_folder):
    cache_folder.mkdir()
    (cache_folder / "vectors.sqlite3").write_text("not a database" * 100)
    with VectorCache(TINY) as cache:
        assert cache.read(["key"]) == {}


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(encoders, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r"pip install \"\.\[encoder\]\""):
        train(everyday(1), Settings(encoder="minilm"))
