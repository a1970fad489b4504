from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.extraction.contexts import POSITIONS, Contexts, draft_rule
from annotator.nlp.extraction.sequences import recurrences
from annotator.nlp.extraction.text import Text
from tests.extraction.rulings import rulings, tagged


def contexts_of(*sentences):
    text = Text.of([tagged(words) for words in sentences])
    return text, Contexts(text, np.arange(len(sentences)), every_word=True)


@given(st.lists(st.text("aaaabbbbcccc,", min_size=1, max_size=30), min_size=1, max_size=3))
def test_the_matrix_and_the_collocations_equal_a_count_by_hand(sentences):
    offsets = Counter(
        (stretch[i], stretch[j], j - i)
        for sentence in sentences
        for stretch in sentence.split(",")
        for i in range(len(stretch))
        for j in range(len(stretch))
        if 0 < abs(j - i) < 14
    )
    _, contexts = contexts_of(*map(" ".join, sentences))
    meetings = sum(count for (one, other, _), count in offsets.items() if one + other == "ab")
    assert len(contexts.meetings("a", "b")) == meetings
    if meetings:
        assert contexts.matrix(["a", "b"])[1][0].count == meetings
    for collocate in contexts.collocates("a", 5):
        assert collocate.counts == [offsets["a", collocate.term, place] for place in POSITIONS]


def test_words_that_always_come_together_have_the_highest_association():
    _, contexts = contexts_of(*["danno erariale"] * 2, *["x y"] * 3, "x", "y", "x", "y")
    assert contexts.strongest_pairs(1, by_association=False)[0].count == 3
    best = contexts.strongest_pairs(1, by_association=True)[0]
    assert (best.first, best.second, best.association) == ("danno", "erariale", 14)


def test_function_words_are_left_out_but_keep_their_place():
    contexts = Contexts(Text.of(rulings()), np.array([1, 10]))
    counts = {each.term: each.counts for each in contexts.collocates("Erogati", 20)}
    assert "a" not in counts
    assert counts["danno"][POSITIONS.index(2)] == 2


def test_the_papers_poly_co_occurrences_are_counted_without_redundancy():
    short = [f"illegittimo inquadramento h{number}" for number in range(5)]
    _, contexts = contexts_of(*short, *["illegittimo inquadramento dipendente"] * 2)
    assert [(each.terms, len(each.places)) for each in recurrences(contexts, 10)] == [
        (["illegittimo", "inquadramento"], 5),
        (["illegittimo", "inquadramento", "dipendente"], 2),
    ]


def test_a_drafted_rule_has_each_order_with_its_widest_gap():
    text, contexts = contexts_of("a x b", "a x y b", "b a")
    assert draft_rule(text, contexts.meetings("a", "b")) == '"a LAG2 b" OR "b a"'
    assert draft_rule(text, contexts.meetings("b", "a", -2)) == '"a LAG1 b"'
