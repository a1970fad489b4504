import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.errors import InputError
from annotator.nlp.extraction.matches import Matches
from annotator.nlp.extraction.rules import read_rule, read_rule_book
from annotator.nlp.extraction.syntax import RuleError, escaped
from annotator.nlp.extraction.text import Text
from annotator.nlp.treebank.tree import Token, Tree
from tests.extraction.rulings import rulings, tagged
from tests.samples import tree

CLASSES = {"corrispostierogati": ["corrisposti", "erogati"], "victim": ["Consiglio comunale"]}


def facts(rule, sentences=None):
    matches = Matches(Text.of(sentences or rulings()), read_rule(rule, CLASSES), CLASSES)
    return [matches.fact(number) for number in range(len(matches))]


def found(rule, sentences=None):
    return [fact.text for fact in facts(rule, sentences)]


def test_the_papers_rule_with_lags_finds_both_of_its_offences():
    assert found('"maggiori LAG2 erogati LAG10 Consiglio"') == [
        "maggiori compensi erogati a danno del Consiglio",
        "maggiori emolumenti erogati per i lavori di pulizia degli Uffici del Consiglio",
    ]


@pytest.mark.parametrize(
    "rule",
    [
        '"maggiori CATGR(N) corrisposti" OR "maggiori CATGR(N) erogati"',
        '"maggiori CATGR(N) CATSEM(corrispostierogati)"',
        "“MAGGIORI CATGR(NOUN) CATGR(V)”",
    ],
)
def test_the_papers_general_rules_find_every_wording(rule):
    assert found(rule) == [
        "maggiori compensi erogati",
        "maggiori emolumenti erogati",
        "Maggiori compensi corrisposti",
        "maggiori interessi erogati",
    ]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ('"danno del consiglio"', ["danno del Consiglio"]),
        ('"danno di il consiglio"', ["danno del Consiglio"]),
        ('"danno CATGR(PREP) CATGR(N)"', ["danno del Consiglio", "danno dell'ente"]),
        ('"danno dell’ente"', ["danno dell'ente"]),
        ('"erogati LAG7 Consiglio"', ["erogati a danno del Consiglio"]),
        ('"LEMMA(erogare) a"', ["erogati a"]),
        ('"e?ar*"', ["erariale"]),
        ('"CATSEM(Victim)"', ["Consiglio comunale"]),
        ('"udienza LAG9 maggiori"', []),
    ],
)
def test_a_rule_reads_the_text_as_it_is_written(rule, expected):
    assert found(rule) == expected


def test_a_short_name_wins_over_an_xpos_tag_but_other_xpos_tags_match():
    words = (Token("1", "due", upos="NUM", xpos="N"), Token("2", "anni", upos="NOUN", xpos="S"))
    assert found('"CATGR(N)"', [Tree(words)]) == found('"CATGR(S)"', [Tree(words)]) == ["anni"]


@given(
    st.text("abc", min_size=1, max_size=14),
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from("abc")), min_size=1, max_size=4),
)
def test_matches_are_the_leftmost_and_shortest_that_brute_force_finds(letters, items):
    (_, first), *rest = items
    pattern = first + "".join(f".{{0,{lag}}}{letter}" for lag, letter in rest)
    expected, covered = [], 0
    for start in range(len(letters)):
        ends = [
            e for e in range(start + 1, len(letters) + 1) if re.fullmatch(pattern, letters[start:e])
        ]
        if ends and start >= covered:
            expected.append(range(start, covered := ends[0]))
    rule = " ".join([first, *(f"LAG{lag} {letter}" for lag, letter in rest)])
    assert [fact.tokens for fact in facts(f'"{rule}"', [tagged(" ".join(letters))])] == expected


@given(st.text('ab*?[]()\\"-', min_size=1, max_size=6))
def test_an_escaped_word_matches_itself_and_nothing_else(word):
    sentence = Tree((Token("1", word), Token("2", word + "x")))
    assert found(f'"{escaped(word)}"', [sentence]) == [word]


PUNISHED = tree(
    "He/PRON/3/nsubj is/AUX/3/aux punished/VERB/0/root ,/PUNCT/7/punct with/ADP/7/case "
    "a/DET/7/det fine/NOUN/3/obl today/ADV/3/advmod of/ADP/10/case ten/NUM/7/nmod"
)


def test_a_tree_pattern_captures_words_and_whole_subtrees():
    rule = "pattern { V -[nsubj]-> Who; V -[obl]-> Penalty } capture Who, subtree(Penalty)"
    (fact,) = facts(rule, [tree("Hello"), PUNISHED])
    assert (fact.sentence, fact.captures) == (1, {"Who": "He", "Penalty": "with a fine … of ten"})


def test_matches_that_differ_only_in_uncaptured_nodes_make_one_row():
    assert found("pattern { V [upos=VERB]; V -> X } capture V", [PUNISHED]) == ["punished"]


@pytest.mark.parametrize(
    ("rule", "fault_at", "cause"),
    [
        ('"danno erariale', '"danno', "never closed"),
        ('"danno LAG erariale"', "LAG", "needs a number"),
        ('"danno LAG2"', "LAG2", "between two words"),
        ('"a" "b"', '"b"', "expected OR"),
        ('"a OR b"', "OR", "outside the quotes"),
        ('"a CATSEM(none)"', "none", "no word class"),
        ('"a CATGRR(N)"', "CATGRR", "not CATGR"),
        ("danno", "danno", "double quotes"),
        ("pattern { V -[obj]-> } ", "}", "expected"),
        ("pattern { V -> X } capture subtree(Z)", "subtree", "among V, X"),
    ],
)
def test_a_bad_rule_points_at_its_fault(rule, fault_at, cause):
    with pytest.raises(RuleError, match=cause) as raised:
        read_rule(rule, CLASSES)
    assert raised.value.offset == rule.index(fault_at)


def test_a_file_of_rules_has_comments_categories_and_classes():
    lines = ["# Sums", 'undue sums: "CATSEM(paid)"', "", '"a: b"', "CATSEM(Paid) = a, b c"]
    book = read_rule_book(lines, "rules.txt")
    assert [(rule.category, rule.text) for rule in book.rules] == [
        ("undue sums", '"CATSEM(paid)"'),
        ("", '"a: b"'),
    ]
    assert book.classes == {"paid": ["a", "b c"]}
    with pytest.raises(InputError, match=r"rules\.txt:2: column 6: this quote"):
        read_rule_book(['"a"', 'sum: "b'], "rules.txt")
