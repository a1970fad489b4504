"""Tags, features and lemma as one analysis, and the help of an imported lexicon."""

from functools import cache

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import lexicon, vocabulary
from annotator.nlp.parsing.labels import Tags
from annotator.nlp.parsing.lexicon import Reading, read_lexicon
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.treebank.tree import Token, Tree
from tests.parsing.toy import changed, everyday, parsed, toy_parser
from tests.samples import tree

ODD = tree("dog dog of mine greet greet the the , zebra")
CASES, NUMBERS = {"Nom": "ka", "Acc": "mo", "Dat": "ti"}, {"Sing": "x", "Plur": "q"}


def noun(stem, case, number):
    """The prefix shows the number, and the ending the case."""
    form, xpos = NUMBERS[number] * 2 + stem + CASES[case], f"N{case[0]}{number[0]}"
    feats = f"Case={case}|Number={number}"
    return Tree((Token("1", form, stem, "NOUN", xpos, feats, "0", "root"),))


@cache
def declining_parser():
    stems = [first + second for first in "bdfgl" for second in "aeiou"]
    cells = [(case, n) for case in CASES for n in NUMBERS if (case, n) != ("Dat", "Plur")]
    return train([noun(stem, *cell) for stem in stems for cell in cells], Settings())


def test_analyses_are_ranked_and_the_first_is_the_proposed_one():
    [proposal] = toy_parser().parse([ODD])
    seen = {word[3:6] for sentence in everyday(60) for word in sentence.words}
    for word, guess in zip(proposal.sentence.words, proposal.guesses, strict=True):
        first = guess.analyses[0]
        chances = [one.probability for one in guess.analyses]
        assert (first.lemma, first.upos, first.xpos, first.feats) == word[2:6]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= 1.001
        assert {(one.upos, one.xpos, one.feats) for one in guess.analyses} <= seen


def test_a_given_tag_binds_the_analyses_unless_all_are_given():
    whole = changed(everyday(1)[0], 1, upos="ADJ", xpos="JJ")
    partly, wholly = toy_parser().parse([tree("the/NOUN cats see the dog ."), whole], keep=True)
    assert {one.upos for one in partly.guesses[0].analyses} == {"NOUN"}
    assert wholly.guesses[0].analyses[0].upos == "DET"


@pytest.mark.parametrize("keep", [False, True])
def test_annotating_gives_the_sentences_that_parsing_proposes(keep):
    given = [ODD, tree("the/NOUN cats/_/1 see"), *everyday(3)]
    assert list(toy_parser().annotate(given, keep=keep)) == parsed(toy_parser(), given, keep=keep)


def test_a_bundle_that_training_never_showed_is_built_with_its_xpos():
    unseen = noun("ba", "Dat", "Plur")
    [proposal] = declining_parser().parse([unseen])
    listed = [(one.xpos, one.feats) for one in proposal.guesses[0].analyses]
    assert ("NDP", "Case=Dat|Number=Plur") in listed


def test_a_class_of_words_that_never_has_xpos_gets_none():
    gold = [changed(sentence, len(sentence.words), xpos="_") for sentence in everyday(15)]
    assert parsed(train(gold, Settings()), gold) == gold


def test_past_the_limit_the_rarest_labels_are_left_out(monkeypatch, caplog):
    monkeypatch.setitem(vocabulary.MOST_LABELS, "xpos", 6)
    gold = everyday(15)
    noisy = [changed(one, 1, xpos=f"rare{number}") for number, one in enumerate(gold)]
    assert parsed(train(noisy, Settings()), gold) == gold
    assert "XPOS has over 6 different labels" in caplog.text


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("mouse\tmice\tN;NOM;PL", Tags("NOUN", "", "Case=Nom|Number=Plur")),
        ("\ufeffForm\tLemma\tTag\r\n\r\nmice\tmouse\tNNS\r", Tags("", "NNS", "")),
        ("# a comment\nmice\tmouse\tNOUN\tNNS\tNumber=Plur", Tags("NOUN", "NNS", "Number=Plur")),
        ("mice\tmouse\tNOUN\t_\t_", Tags("NOUN", "", "")),
        ("mice\tmouse", Tags("", "", "")),
    ],
)
def test_a_lexicon_is_read_from_unimorph_or_a_table(text, tags):
    assert read_lexicon(text.split("\n"), "file").readings("Mice") == [Reading("mouse", tags)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "file:1: the lexicon is empty"),
        ("a\tb\nc d", "file:2: expected"),
        ("a\tb\n" * 4, "file:4"),
    ],
)
def test_a_bad_lexicon_is_refused_at_its_line(text, message, monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_ENTRIES", 3)
    with pytest.raises(InputError, match=message):
        read_lexicon(text.split("\n"), "file")


def test_a_lexicon_gives_the_lemmas_of_new_words_but_not_of_the_datas_own_and_is_saved(tmp_path):
    listed = read_lexicon(["wolf\twolves\tN;PL", "feline\tcats\tN;PL"], "file")
    toy_parser().with_lexicon(listed).save(tmp_path / "model")
    [found] = parsed(Parser.load(tmp_path / "model"), [tree("the wolves see the cats .")])
    assert [word.lemma for word in found.words] == ["the", "wolf", "see", "the", "cat", "."]


@pytest.mark.parametrize("case", ["Nom", "Acc"])
def test_a_lexicon_settles_the_tags_that_the_spelling_leaves_open(case):
    listed = read_lexicon([f"xxbu\tbu\tNOUN\tCase={case}"], "file")
    [found] = parsed(declining_parser().with_lexicon(listed), [tree("xxbu")])
    assert found.words[0][2:6] == ("bu", "NOUN", f"N{case[0]}S", f"Case={case}|Number=Sing")
