"""Lemmas by counting: a known form takes its usual lemma, a new one follows its longest ending.

Counts learn a correction at once and forget nothing, which a network's classifier would not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from os.path import commonprefix
from typing import NamedTuple

from annotator.nlp.parsing.proposal import Choices
from annotator.nlp.treebank.tree import BLANK, Tree

_LONGEST_ENDING = 6
_ANSWERS_KEPT = 20_000
_KNOWN_LEMMA_ODDS = 20  # how much likelier a guess is when it spells a lemma that was seen
_OTHER_FEATURES_WEIGHT = 0.02
_UNSEEN_WEIGHT = 0.05  # the evidence held back for a lemma that is not among the candidates


class Entry(NamedTuple):
    form: str
    upos: str
    feats: str
    lemma: str


class _Rule(NamedTuple):
    lower: bool
    strip: str
    add: str


_Rules = dict[tuple[str, ...], dict[_Rule, int]]  # by context, how many entries follow each


class Lemmatiser:
    def __init__(self, counts: dict[Entry, int] | None = None) -> None:
        self.counts = counts or {}
        # Not `lru_cache` of a method: its cycle would keep a replaced model's counts in memory.
        self._answers: dict[tuple[str, str, str], Choices] = {}

    def grown(self, sentences: Sequence[Tree]) -> "Lemmatiser":
        counts = Counter(self.counts)
        counts.update(
            Entry(word.form, word.upos, word.feats, word.lemma)
            for sentence in sentences
            for word in sentence.words
            if word.lemma != BLANK
        )
        grown = Lemmatiser(dict(counts))
        if "_rules" in vars(self):  # or every update would derive a large lexicon's rules afresh
            grown._rules = _with_rules(self._rules, islice(counts, len(self.counts), None))
        return grown

    def choices(self, form: str, upos: str, feats: str) -> Choices:
        """The likeliest lemmas of a tagged word; none if training had no lemmas."""
        if not self.counts:
            return ()
        if len(self._answers) > _ANSWERS_KEPT:
            self._answers.clear()
        if (word := (form, upos, feats)) not in self._answers:
            self._answers[word] = self._ranked(*word)
        return self._answers[word]

    def _ranked(self, form: str, upos: str, feats: str) -> Choices:
        votes = self._recalled(form, upos, feats) or self._guessed(form, upos, feats)
        total = sum(votes.values()) + _UNSEEN_WEIGHT
        ranked = sorted(votes.items(), key=lambda vote: -vote[1])[:3]
        return tuple((lemma, round(weight / total, 3)) for lemma, weight in ranked)

    def _recalled(self, form: str, upos: str, feats: str) -> dict[str, float]:
        entries = self._by_form.get((form.lower(), upos), [])
        votes: dict[str, float] = defaultdict(float)
        for entry in [entry for entry in entries if entry.form == form] or entries:
            weight = 1 if entry.feats == feats else _OTHER_FEATURES_WEIGHT
            votes[entry.lemma] += weight * self.counts[entry]
        total = sum(votes.values())
        return {lemma: weight / min(total, 1) for lemma, weight in votes.items()}

    def _guessed(self, form: str, upos: str, feats: str) -> dict[str, float]:
        """Mix the rules of ever closer matches, each as far as its evidence goes (Witten-Bell)."""
        votes = {form: 1.0}
        for context in _contexts(form, upos, feats):
            rules = self._rules.get(context, {})
            found = [(lemma, n) for rule, n in rules.items() if (lemma := _apply(rule, form))]
            if found:
                total = len(found) + sum(count for _, count in found)
                votes = {lemma: share * len(found) / total for lemma, share in votes.items()}
                for lemma, count in found:
                    votes[lemma] = votes.get(lemma, 0) + count / total
        for lemma in votes:
            if (lemma, upos) in self._lemmas:
                votes[lemma] *= _KNOWN_LEMMA_ODDS
        return votes

    @cached_property
    def _by_form(self) -> dict[tuple[str, str], list[Entry]]:
        entries = defaultdict(list)
        for entry in self.counts:
            entries[entry.form.lower(), entry.upos].append(entry)
        return entries

    @cached_property
    def _lemmas(self) -> set[tuple[str, str]]:
        return {(entry.lemma, entry.upos) for entry in self.counts}

    @cached_property
    def _rules(self) -> _Rules:
        return _with_rules({}, self.counts)


def _with_rules(known: _Rules, entries: Iterable[Entry]) -> _Rules:
    added: _Rules = {}
    for entry in entries:
        rule = _rule(entry.form, entry.lemma)
        if "." in rule.strip and rule.add:  # how one abbreviation expands fits no other
            continue
        for context in _contexts(entry.form, entry.upos, entry.feats):
            if context not in added:
                added[context] = dict(known.get(context, {}))
            added[context][rule] = added[context].get(rule, 0) + 1
    return known | added


def _contexts(form: str, upos: str, feats: str) -> Iterator[tuple[str, ...]]:
    """What a word may share with others, from the least telling to the most."""
    lower = form.lower()
    endings = [lower[-size:] for size in range(1, min(len(lower), _LONGEST_ENDING) + 1)]
    for ending in endings[:3]:
        yield upos, ending
    for ending in endings:
        yield upos, feats, ending


def _rule(form: str, lemma: str) -> _Rule:
    lower = lemma == lemma.lower()
    source = form.lower() if lower else form
    stem = len(commonprefix([source, lemma]))  # noqa: RUF071 (these are words, not paths)
    return _Rule(lower, source[stem:], lemma[stem:])


def _apply(rule: _Rule, form: str) -> str | None:
    source = form.lower() if rule.lower else form
    if len(source) <= len(rule.strip) or not source.endswith(rule.strip):
        return None
    return source.removesuffix(rule.strip) + rule.add
