"""Rules: what their commands do, what is refused, and how they are judged and learned."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.batches.merging import Merged, merge
from annotator.nlp.search import rewriting
from annotator.nlp.search.generalising import rules_like
from annotator.nlp.search.learning import Parses, learn_rules
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.syntax import read_rules
from annotator.nlp.search.tallies import Tally, tallies
from annotator.nlp.treebank.structure import is_whole_tree
from tests.perturbation import random_parse, random_text, with_mistakes
from tests.samples import tree

SAW = tree("I/PRON/2/nsubj saw/VERB/0/root men/NOUN/2/obj with/ADP/5/case hats/NOUN/2/obl")


def outcome(rules, sentence=SAW, **subject):
    return next(Rewriter(read_rules(rules)).rewrite([Subject(sentence, **subject)]))


def arcs(sentence):
    return " ".join(f"{word.head}/{word.deprel}" for word in sentence.words)


def changed(sentence, id, **cells):
    return sentence.with_words([sentence.words[id - 1]._replace(**cells)])


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ("e.label = obl:with", "2/nsubj 0/root 2/obj 5/case 2/obl:with"),
        ("e.2 = with; del_feat e.2; e.1 = iobj", "2/nsubj 0/root 2/obj 5/case 2/iobj"),
        ("del_edge e; add_edge O -[nmod]-> X", "2/nsubj 0/root 2/obj 5/case 3/nmod"),
        (
            "add_edge f: O -> X; f.label = e.label; del_edge V -[obl]-> X",
            "2/nsubj 0/root 2/obj 5/case 3/obl",
        ),
        ("shift_out X ==> O", "2/nsubj 0/root 2/obj 3/case 2/obl"),
        ("shift_out V =[^nsubj]=> O", "2/nsubj 0/root 2/obj 5/case 2/obl"),
        (
            "shift V ==> O; del_edge V -[obj]-> O; add_edge O -[cop]-> V",
            "3/nsubj 3/cop 0/root 5/case 2/obl",
        ),
    ],
)
def test_commands_add_delete_and_shift_edges(commands, expected):
    result = outcome(f"pattern {{ e: V -[obl]-> X; V -[obj]-> O }} commands {{ {commands} }}")
    assert [rewrite.refusal for rewrite in result.rewrites] == [""]
    assert arcs(result.sentence) == expected


def test_features_go_to_their_column_in_order():
    start = changed(SAW, 3, feats="Gender=Masc|Number=Plur", misc="Old=1")
    commands = 'X.lemma = X.form[:1] + "an"; X.Case = Acc; del_feat X.Gender; X.Gloss = X.upos'
    word = outcome(f"pattern {{ X [form=men] }} commands {{ {commands} }}", start).sentence.words[2]
    assert (word.lemma, word.feats, word.misc) == (
        "man",
        "Case=Acc|Number=Plur",
        "Old=1|Gloss=NOUN",
    )


def test_the_enhanced_arc_that_mirrors_an_arc_follows_it():
    start = changed(SAW, 5, deps="2:obl:with|3:nmod")
    result = outcome("pattern { e: V -[obl]-> X } commands { e.label = iobj }", start)
    assert result.sentence.words[4].deps == "2:iobj|3:nmod"


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("del_edge e", "no head"),
        ("add_edge C -[dep]-> X", "two heads"),
        ("del_edge e; add_edge C -[dep]-> X", "cycle"),
        ("del_edge e; add_edge R -[root]-> X", "both roots"),
        ("X.Case = C.Case", "no Case to copy"),
        ('X.Case = "a|b"', "cannot be the value"),
    ],
)
def test_a_result_that_is_not_a_tree_is_refused(commands, cause):
    pattern = "pattern { R -[root]-> V; e: V -> X; X -> C }"
    result = outcome(f"{pattern} commands {{ X.upos = SYM; {commands} }}")
    assert result.sentence == SAW
    assert cause in result.rewrites[0].refusal


def test_each_match_is_rewritten_once_even_if_it_still_matches():
    result = outcome('pattern { X [upos=NOUN] } commands { X.form = X.form + "s" }')
    assert result.sentence.text == "I saw mens with hatss"


def test_a_match_that_an_earlier_one_has_undone_is_left():
    rule = "pattern { X [upos=A]; Y [upos=A]; X < Y } commands { Y.upos = B }"
    assert [w.upos for w in outcome(rule, tree("a/A b/A c/A d/A")).sentence.words] == list("ABAB")


def test_given_annotation_is_never_overridden():
    given = changed(SAW.without_annotation(), 3, upos="NOUN")
    result = outcome("pattern { X [upos=NOUN] } commands { X.upos = PROPN }", given=given)
    assert [word.upos for word in result.sentence.words][2::2] == ["NOUN", "PROPN"]


def test_rules_are_judged_word_by_word_and_the_total_from_first_to_last():
    rules = read_rules("""
        rule all { pattern { X [form=a|b|c|d] } commands { X.upos = N } }
        rule back { pattern { X [form=b] } commands { X.upos = V } }""")
    outcomes = Rewriter(rules).rewrite([Subject(tree("a/V b/V c/V d/N e/V"))])
    assert tallies(rules, outcomes, [tree("a/N b/V c/A d/N e/N")]) == {
        "all": Tally(fixed=1, broken=1, still_wrong=1, same=1),
        "back": Tally(fixed=1),
        "total": Tally(fixed=1, still_wrong=1, same=2),
    }


def test_the_five_rules_in_the_docs_mend_the_papers_examples():
    docs = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    rules = read_rules(re.search(r"```grew\n(rule roman_numeral.*?)```", docs, re.DOTALL)[1])
    sentence = tree("člen XIV dobiček ECB se 2002 svet a ) Walter HALLSTEIN VI")
    sentence = changed(sentence, 6, form="2002/917/ES")
    tags = {"svet": "Vmeu", "a": "Cc", ")": "Z"}
    start = sentence.with_words(w._replace(xpos=tags.get(w.form, "N")) for w in sentence.words)
    known = dict.fromkeys(["člen", "dobiček", "se", "svet", "a", ")", "vi"], 1)
    result = next(Rewriter(rules, known).rewrite([Subject(start)])).sentence
    assert " ".join(word.xpos for word in result.words) == "N Mc--r N Y N Y Ncmsn Y Z N N N"


@given(st.integers())
def test_a_change_that_is_patched_in_can_be_patched_out_around_other_edits(seed):
    random = Random(seed)
    before = random_parse(random, random_text(random, 14))[0]
    (after,) = with_mistakes(random, [before], 0.3)
    edited, expected = (changed(each, 1, misc="Note=new") for each in (after, before))
    assert merge(after, edited, before) == Merged(expected)


@given(st.integers())
def test_whatever_a_rule_does_the_result_is_a_tree(seed):
    random = Random(seed)
    steps = [
        "del_edge e",
        "add_edge Z -[dep]-> Y",
        "add_edge Y -[dep]-> X",
        "shift X ==> Y",
        "shift_out Y ==> Z",
    ]
    commands = "; ".join(random.sample(steps, random.randint(1, 3)))
    sentence = random_parse(random, random_text(random, 8))[0]
    result = outcome(f"pattern {{ e: X -> Y; Y < Z }} commands {{ {commands} }}", sentence)
    assert is_whole_tree(result.sentence, several_roots=False)


@pytest.mark.parametrize(
    "cells",
    [{"deprel": "obl:with"}, {"head": "3", "deprel": "nmod"}, {"upos": "X", "feats": "Odd=Yes"}],
)
def test_every_way_to_generalise_a_correction_repeats_it(cells):
    corrected = changed(SAW, 5, **cells)
    likenesses = rules_like(SAW, corrected, 5)
    assert likenesses
    assert all(outcome(each.rule).sentence == corrected for each in likenesses)


def mistaken_parses(nouns):
    """The parser attaches `of` phrases to the verb, and rightly so with `in`."""
    parsed, gold = [], []
    for noun in nouns:
        for marker, arc in (("of", "2/nmod"), ("in", "1/obl")):
            start = f"see/VERB/0/root {noun}/NOUN/1/obj {marker}/ADP/4/case {noun}y/NOUN/"
            parsed.append(Subject(tree(f"{start}1/obl")))
            gold.append(tree(start + arc))
    return Parses(parsed, gold)


def test_a_recurring_mistake_gives_a_rule_that_holds_on_other_words():
    corrections, held_out = mistaken_parses("abcdefgh"), mistaken_parses("xyz")
    (learned,) = learn_rules(corrections, held_out, {})
    assert (learned.gain, learned.held_out) == (Tally(fixed=8), Tally(fixed=3))
    rejected = f"rule old {{\n{learned.body}\n}}"
    assert learned.body not in [
        each.body for each in learn_rules(corrections, held_out, {}, [rejected])
    ]


def test_a_rule_that_loses_on_held_out_data_is_not_suggested():
    parses = mistaken_parses("xyz")
    contrary = Parses(parses.subjects, [subject.sentence for subject in parses.subjects])
    assert learn_rules(mistaken_parses("abcdefgh"), contrary, {}) == []


def test_a_rule_with_too_many_ways_to_match_is_passed_over(monkeypatch):
    monkeypatch.setattr(rewriting, "_STEPS_A_REWRITE", 10**9)
    assert learn_rules(mistaken_parses("abcdefgh"), mistaken_parses("xyz"), {}) == []
