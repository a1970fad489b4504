"""Given annotation as input, and partial annotation as a target."""

import random
from itertools import product

import torch

from annotator.nlp.parsing import recipes
from annotator.nlp.parsing.examples import IGNORED
from annotator.nlp.parsing.listening import crossings
from annotator.nlp.parsing.recipes import Recipe
from annotator.nlp.parsing.training import Settings, train, update
from tests.parsing.toy import everyday, parsed, scores, statutes, toy_parser
from tests.samples import tree


def test_crossings_are_those_that_brute_force_finds():
    chance = random.Random(0)
    for _ in range(30):
        heads = [IGNORED, *(chance.choice([IGNORED, chance.randrange(8)]) for _ in range(7))]
        arcs = [sorted(arc) for arc in enumerate(heads) if arc[1] != IGNORED]
        found = crossings(torch.tensor([heads]))[0]
        for ends in product(range(8), repeat=2):
            i, j = sorted(ends)
            assert found[ends] == any(a < i < b < j or i < a < j < b for a, b in arcs)


def test_one_decision_settles_what_the_words_alone_leave_open(monkeypatch):
    """Either word may be the verb, and only the annotation of the first says which."""
    readings = [
        tree("fish/NOUN/2/nsubj duck/VERB/0/root well/ADV/2/advmod"),
        tree("fish/VERB/0/root duck/NOUN/1/obj well/ADJ/2/amod"),
    ]
    monkeypatch.setattr(recipes, "full_recipe", lambda _: Recipe(4000, 64, 0.5, revealing=0.9))
    parser = train(readings * 8, Settings(), dev=readings)
    given = [tree("fish/NOUN duck well"), tree("fish/VERB duck well")]
    assert parsed(parser, given, keep=True) == readings


def test_arcs_of_single_words_teach_a_new_relation():
    def only_shall(sentence):
        [shall] = [word for word in sentence.words if word.form == "shall"]
        return sentence.without_annotation().with_words([shall])

    parser = update(toy_parser(), list(map(only_shall, statutes(8))), everyday(60), Settings())
    assert scores(parser, statutes(20, seed=1))["LAS"] >= 98
