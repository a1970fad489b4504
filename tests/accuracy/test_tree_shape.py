from random import Random

from annotator.nlp.accuracy.tree_shape import tree_shape
from annotator.nlp.treebank.running_text import RunningText
from tests.perturbation import random_parse, random_text
from tests.samples import tree


def test_depth_and_projectivity_match_their_definitions():
    random = Random(0)
    text = RunningText(random_parse(random, random_text(random, 2000)), "text")
    heads = text.heads.tolist()

    def ancestors(word):
        return [] if heads[word] < 0 else [heads[word], *ancestors(heads[word])]

    def crosses(word):
        low, high = sorted((word, heads[word]))
        return low >= 0 and any(heads[word] not in ancestors(i) for i in range(low + 1, high))

    shape = tree_shape(text)
    assert shape.depth.tolist() == [len(ancestors(word)) for word in range(len(heads))]
    assert shape.non_projective.tolist() == [crosses(word) for word in range(len(heads))]


def test_a_cycle_does_not_stop_the_measuring():
    shape = tree_shape(RunningText([tree("a/X/2 b/X/1 c/X/0 d/X/3 e/X/9")], "text"))
    assert shape.link_length.tolist() == [1, 1, 0, 1, 0]
