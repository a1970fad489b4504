from random import Random

import numpy as np
import pytest
from scipy.spatial import distance
from scipy.stats import entropy

from annotator.nlp.accuracy.domains.similarity import (
    EVENTS,
    Distribution,
    distances,
    nearest_documents,
    select_nearest,
)
from tests.samples import tree


def test_distances_equal_scipy_s():
    p, q = np.array([2, 1, 1, 0]) / 4, np.array([1, 0, 3, 1]) / 5
    text, target = (Distribution([tree(words)], "words") for words in ("a A b c", "a c c c d"))
    assert distances(text, target) == pytest.approx(
        {
            "js": distance.jensenshannon(p, q, base=2) ** 2,
            "kl": entropy(p, 0.99 * q + 0.01 * p, base=2),
            "cosine": distance.cosine(p, q),
            "euclidean": distance.euclidean(p, q),
            "variational": distance.cityblock(p, q),
        }
    )


@pytest.mark.parametrize("events", EVENTS)
def test_a_text_is_at_no_distance_from_itself(events):
    text = Distribution([tree("Laws/NOUN/2/nsubj bind/VERB/0/root")], events)
    assert list(distances(text, text).values()) == pytest.approx([0] * 5, abs=1e-7)


def test_text_without_relations_has_no_distance_over_them():
    bare = Distribution([tree("a b")], "relations")
    assert distances(bare, bare) == {}


def test_the_nearest_documents_are_selected_in_the_source_s_order():
    source = [
        tree("the law applies", "# newdoc id = near"),
        tree("dogs chase cats", "# newdoc id = far"),
        tree("cats chase mice"),
        tree("the law binds", "# newdoc id = nearest"),
    ]
    ranked = nearest_documents(source, [tree("the law binds us")])
    assert [document.name.split(",")[0] for document in ranked] == ["nearest", "near", "far"]
    assert select_nearest(source, ranked, 0.5) == [source[0], source[3]]


def test_unmarked_text_is_cut_into_passages_that_cover_it():
    source = [tree("a b c d e f g h i j")] * 120
    spans = [document.sentences for document in nearest_documents(source, source)]
    assert spans == [range(60), range(60, 120)]


def test_a_long_document_does_not_look_nearer_for_its_length():
    random = Random(0)

    def text(sentences, words, *comments):
        drawn = (random.choices(words, k=10) for _ in range(sentences))
        return [tree(" ".join(each), *(comments if i == 0 else ())) for i, each in enumerate(drawn)]

    shared, foreign = [f"s{n}" for n in range(2000)], [f"f{n}" for n in range(500)]
    source = text(400, shared + foreign, "# newdoc id = long") + text(
        50, shared, "# newdoc id = like"
    )
    assert nearest_documents(source, text(1000, shared))[0].name.startswith("like")
