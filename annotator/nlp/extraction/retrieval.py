"""Ranks a text's sentences by how much they resemble those that a person marked relevant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array, diags_array

from annotator.nlp.extraction.specificity import Floats, Keyword, keywords
from annotator.nlp.extraction.text import Text, term_of
from annotator.nlp.treebank.running_text import Indices, Mask
from annotator.nlp.treebank.tree import is_punctuation

Method = Literal["query", "classifier"]
METHODS: tuple[Method, ...] = ("query", "classifier")

THRESHOLD = 1.3  # chance alone gives such a count once in twenty times
FEWEST_TERMS = 5  # with few marks no term may pass, and the best ones stand in
BACKGROUND = 200
_REGULARISATION = 10.0  # scikit-learn's C


@dataclass(frozen=True)
class Sample:
    """The marks and the choices of terms that people have made for a topic."""

    marks: Mapping[int, bool]  # whether it is relevant, by sentence
    added: frozenset[str] = frozenset()  # terms that they put into the query
    removed: frozenset[str] = frozenset()

    def without(self, sentences: Sequence[int]) -> "Sample":
        hidden = set(sentences)
        return replace(self, marks={s: mark for s, mark in self.marks.items() if s not in hidden})


class Retrieval:
    def __init__(self, text: Text) -> None:
        self.terms = text.form.terms.values
        shape = (text.sentence_count, len(self.terms))
        ones = np.ones(len(text.sentence_of), dtype=np.int32)
        self.counts = csr_array((ones, (text.sentence_of, text.form.terms.codes)), shape=shape)

    @cached_property
    def weights(self) -> csr_array:
        """tf · log(N / n), with each sentence's vector scaled to length 1. Punctuation has none."""
        holders = np.bincount(self.counts.indices, minlength=len(self.terms))
        rarity = np.log(self.counts.shape[0] / np.maximum(holders, 1)) * self._is_word
        weights = self.counts @ diags_array(rarity)
        lengths = np.sqrt(weights.power(2).sum(axis=1))
        return csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weights)

    @cached_property
    def _is_word(self) -> Mask:
        return np.array([not is_punctuation(term) for term in self.terms], dtype=bool)

    def sides(self, sample: Sample) -> tuple[Indices, Indices]:
        """The relevant sentences, and the ones to compare them with.

        If too few are marked not relevant, unmarked sentences make up the number.
        """
        marked = np.array(sorted(sample.marks), dtype=np.int64)
        is_relevant = np.array([sample.marks[sentence] for sentence in marked.tolist()], dtype=bool)
        shuffled = np.random.default_rng(0).permutation(self.counts.shape[0])
        lacking = max(0, BACKGROUND - int(np.sum(~is_relevant)))
        background = shuffled[~np.isin(shuffled, marked)][:lacking]
        return marked[is_relevant], np.concatenate([marked[~is_relevant], background])

    def keywords(self, sample: Sample) -> list[Keyword]:
        relevant, others = (self.counts[side].sum(axis=0) for side in self.sides(sample))
        return keywords(self.terms, relevant, relevant + others)

    def query(self, sample: Sample) -> set[str]:
        candidates = [k for k in self.keywords(sample) if k.count and not is_punctuation(k.term)]
        chosen = {
            keyword.term
            for rank, keyword in enumerate(candidates)
            if keyword.specificity >= THRESHOLD or (rank < FEWEST_TERMS and keyword.specificity > 0)
        }
        return (chosen - sample.removed) | {term_of(term) for term in sample.added}

    def scores(self, sample: Sample, method: Method) -> Floats:
        """Each sentence's score. All are 0 until there are marks or terms to rank by."""
        if method == "classifier":
            return self._probabilities(sample)
        query = self.query(sample)
        return self.weights @ np.array([term in query for term in self.terms], dtype=np.float64)

    def _probabilities(self, sample: Sample) -> Floats:
        from sklearn.linear_model import LogisticRegression

        relevant, others = self.sides(sample)
        if not (len(relevant) and len(others)):
            return np.zeros(self.counts.shape[0])
        rows = self.weights[np.concatenate([relevant, others])]
        seen = np.unique(rows.indices)
        if not len(seen):
            return np.zeros(self.counts.shape[0])
        model = LogisticRegression(C=_REGULARISATION, class_weight="balanced", max_iter=200)
        model.fit(rows[:, seen], np.arange(rows.shape[0]) < len(relevant))
        return model.predict_proba(self.weights[:, seen])[:, 1]


def ranked(scores: Floats) -> Indices:
    """The sentences that score above zero, best first."""
    order = np.argsort(-scores, kind="stable")
    return order[scores[order] > 0]
