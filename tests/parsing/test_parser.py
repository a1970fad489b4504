"""Parsing afresh, and filling the blanks of given annotation."""

import json
import random
from dataclasses import asdict
from itertools import cycle, islice

import pytest

from annotator.nlp.parsing.proposal import WordGuess
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import is_whole_tree
from annotator.nlp.treebank.tree import ANNOTATION_FIELDS, MAX_WORDS
from tests.parsing.toy import blanked, changed, everyday, parsed, scores, toy_parser
from tests.samples import tree

RICH = """\
# sent_id = 1
1-2\tthecats\t_\t_\t_\t_\t_\t_\t_\tNote=joined
1\tthe\tx\tX\tx\tA=B\t3\tdep\t3:dep\t_
2\tcats\tx\tX\tx\t_\t3\tdep\t3:dep\tGloss=gatti
3\tsee\tx\tX\tx\t_\t0\troot\t0:root\t_
3.1\tsee\tx\tX\tx\t_\t_\t_\t3:conj\t_
4\tthe\tx\tX\tx\t_\t3\tdep\t3:dep\t_
5\tdog\tx\tX\tx\t_\t3\tdep\t3:dep\tSpaceAfter=No
6\t.\tx\tX\tx\t_\t3\tdep\t3:dep\t_
"""


def proposal_for(sentence, **options):
    return next(toy_parser().parse([sentence], **options))


def test_it_annotates_new_sentences_as_the_grammar_does():
    found = scores(toy_parser(), everyday(40, seed=1))
    assert min(found[key] for key in ("LAS", "UPOS", "XPOS", "UFeats", "Lemmas")) >= 98


def test_a_fresh_parse_replaces_the_annotation_and_keeps_the_rest():
    sentence = proposal_for(read_sentence(RICH)).sentence
    assert sentence.comments == ("# sent_id = 1",)
    assert [token.id for token in sentence.tokens] == ["1-2", "1", "2", "3", "4", "5", "6"]
    assert sentence.tokens[0].misc == "Note=joined"
    cats = "2 cats cat NOUN NNS Number=Plur 3 nsubj _ Gloss=gatti"
    assert sentence.words[1][:10] == tuple(cats.split())


def test_whole_given_annotation_stays_and_its_odd_arcs_are_doubted():
    given = read_sentence(RICH)
    proposal = proposal_for(given, keep=True)
    assert proposal.sentence == given
    assert [guess.confidence > 0.5 for guess in proposal.guesses] == [0, 0, 1, 0, 0, 0]


def test_blanks_are_filled_with_a_tree_around_whatever_is_given():
    chance = random.Random(0)
    partial = []
    for sentence in everyday(40, seed=2):
        # A chain to the left is a tree that the parser would never propose.
        words = [word._replace(head=str(int(word.id) - 1), xpos="odd") for word in sentence.words]
        gaps = [dict.fromkeys(chance.sample(ANNOTATION_FIELDS, 3), "_") for _ in words]
        partial.append(
            sentence.with_words(w._replace(**g) for w, g in zip(words, gaps, strict=True))
        )
    for given, filled in zip(partial, parsed(toy_parser(), partial, keep=True), strict=True):
        assert is_whole_tree(filled, several_roots=False)
        for before, after in zip(given.words, filled.words, strict=True):
            assert all(old in ("_", new) for old, new in zip(before, after, strict=True))
            assert "_" not in (after.lemma, after.upos, after.xpos)


@pytest.mark.parametrize("heads", ["2 1 _ _ _", "1 _ _ _ _", "9 _ _ _ _", "0 0 _ _ _"])
def test_a_broken_given_tree_stays_as_it_is(heads):
    pairs = zip("the cat see the dog".split(), heads.split(), strict=True)
    filled = proposal_for(tree(" ".join(f"{form}/_/{head}" for form, head in pairs)), keep=True)
    for given, word in zip(heads.split(), filled.sentence.words, strict=True):
        assert word.head == given or (given == "_" and word.head_id in range(6))


def test_a_given_root_relation_makes_its_word_the_root():
    filled = proposal_for(tree("the cat/_/_/root see the dog ."), keep=True).sentence
    assert [word.id for word in filled.words if word.head == "0"] == ["2"]


def test_filled_tags_agree_with_a_given_upos():
    word = proposal_for(tree("the cats/ADJ see the dog ."), keep=True).sentence.words[1]
    assert (word.xpos, word.feats) == ("JJ", "_")


def test_blank_features_are_filled_only_where_they_are_not_annotation():
    gold = everyday(1, seed=3)[0]
    whole, untagged = blanked(gold, "feats"), changed(blanked(gold, "feats"), 1, upos="_")
    assert parsed(toy_parser(), [whole, untagged], keep=True) == [whole, gold]


def test_guesses_are_probabilities_that_hold_the_proposed_arc():
    proposal = proposal_for(tree("dog dog of mine greet greet the the , zebra"))
    for word, guess in zip(proposal.sentence.words, proposal.guesses, strict=True):
        chances = [candidate.probability for candidate in guess.heads]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) == pytest.approx(1, abs=0.1)
        [proposed] = [candidate for candidate in guess.heads if candidate.head == word.head_id]
        relation, chance = proposed.relations[0]
        assert (relation, guess.upos[0][0]) == (word.deprel, word.upos)
        assert guess.confidence == pytest.approx(proposed.probability * chance, abs=1e-3)
        assert (word.head == "0") == (word.deprel == "root")
        assert WordGuess.from_json(json.loads(json.dumps(asdict(guess)))) == guess
    assert proposal.doubt > 2 * proposal_for(everyday(1)[0]).doubt


def test_a_sentence_parses_the_same_alone_as_among_longer_ones():
    sentence = tree("dog of mine greet zebra")
    among = next(toy_parser().parse([sentence, *everyday(5)]))
    assert among.sentence == proposal_for(sentence).sentence
    assert among.doubt == pytest.approx(proposal_for(sentence).doubt, abs=1e-3)


@pytest.mark.parametrize("length", [1, 500, MAX_WORDS])
def test_a_sentence_of_any_allowed_length_gets_a_tree(length):
    sentence = tree(" ".join(islice(cycle("the old cat see the dog _".split()), length)))
    assert is_whole_tree(proposal_for(sentence).sentence, several_roots=False)


def test_proposals_come_before_the_input_ends():
    gold = everyday(1)
    assert next(toy_parser().parse(cycle(gold))).sentence == gold[0]


def test_raw_text_is_split_and_parsed():
    proposals = toy_parser().parse_text("the cat see the dog.\n\nthe birds help the judge.")
    relations = [[word.deprel for word in one.sentence.words] for one in proposals]
    assert relations == [["det", "nsubj", "root", "det", "obj", "punct"]] * 2


def test_a_fresh_parse_keeps_empty_nodes_that_hold_mentions():
    given = read_sentence(RICH.replace("3:conj\t_", "3:conj\tEntity=(e1)"))
    found = proposal_for(given).sentence
    assert [token for token in found.tokens if token.is_empty_node] == [given.tokens[4]]
