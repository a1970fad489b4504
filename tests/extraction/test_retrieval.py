import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom
from sklearn.metrics import average_precision_score

from annotator.nlp.extraction.held_out import average_precision, cross_validate
from annotator.nlp.extraction.retrieval import METHODS, Retrieval, Sample, ranked
from annotator.nlp.extraction.specificity import specificities
from annotator.nlp.extraction.text import Text
from tests.extraction.rulings import rulings, tagged


def scipy_specificity(count, total, part, whole):
    law = hypergeom(whole, total, part)
    log = -law.logsf(count - 1) if count * whole >= total * part else law.logcdf(count)
    return log / math.log(10)


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(1, 300)), min_size=1, max_size=4))
def test_specificities_equal_scipys(sides):
    counts, totals = np.array([(inside, inside + outside) for inside, outside in sides]).T
    expected = [
        scipy_specificity(count, total, counts.sum(), totals.sum())
        for count, total in zip(counts, totals, strict=True)
    ]
    assert specificities(counts, totals) == pytest.approx(expected, abs=1e-8)


def test_a_probability_too_small_for_a_float_still_has_its_specificity():
    found = specificities(np.array([900, 9100]), np.array([1000, 999_000]))
    assert found[0] == pytest.approx(scipy_specificity(900, 1000, 10_000, 1_000_000), rel=1e-9)
    assert found[0] > 1000


def test_a_sentence_scores_the_sum_of_its_query_terms_normalised_tf_idf():
    retrieval = Retrieval(Text.of([tagged("a a b c ."), tagged("b c"), tagged("c d"), tagged("c")]))
    scores = retrieval.scores(Sample({}, added=frozenset({"A", "d"})), "query")
    a, b = 2 * math.log(4), math.log(2)
    assert scores == pytest.approx([a / math.hypot(a, b), 0, 1, 0])


@pytest.mark.parametrize("method", METHODS)
def test_three_marked_offences_bring_the_fourth_to_the_top(method):
    scores = Retrieval(Text.of(rulings())).scores(Sample({1: True, 4: True, 7: True}), method)
    assert set(ranked(scores)[:4]) == {1, 4, 7, 10}


def test_a_removed_term_stays_out_of_the_query():
    retrieval, marks = Retrieval(Text.of(rulings())), dict.fromkeys([1, 4, 7, 10], True)
    assert "maggiori" in retrieval.query(Sample(marks))
    assert "maggiori" not in retrieval.query(Sample(marks, removed=frozenset({"maggiori"})))


def test_held_out_marks_do_not_help_to_find_themselves():
    unrelated = Retrieval(Text.of([tagged(f"w{n} w{n} w{n}") for n in range(10)]))
    marks = Sample({n: n < 5 for n in range(10)})
    assert cross_validate(unrelated, marks, "query", cut=5).recall == 0
    offences = Sample({n: n % 3 == 1 for n in range(12)})
    quality = cross_validate(Retrieval(Text.of(rulings())), offences, "classifier", cut=4)
    assert (quality.precision, quality.recall, quality.base_rate) == (100, 100, 33.33)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4)), max_size=12))
def test_average_precision_equals_scikit_learns_even_with_ties(pairs):
    is_relevant, scores = map(np.array, zip(*pairs, (True, 2), strict=True))
    expected = average_precision_score(is_relevant, scores)
    assert average_precision(is_relevant, scores) == pytest.approx(expected)
