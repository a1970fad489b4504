"""Lemmas by counting: a known form takes its usual lemma, a new one follows its longest ending.

Counts learn a correction at once and forget nothing, which a network's classifier would not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from os.path import commonprefix
from typing import NamedTuple

from annotator.nlp.parsing.edit_scripts import EditScripts, Entry
from annotator.nlp.parsing.letter_case import has_dotless_i, lowered
from annotator.nlp.parsing.proposal import Choices
from annotator.nlp.spelling import standard_spelling
from annotator.nlp.treebank.tree import BLANK, Tree

_LONGEST_ENDING = 6
_ANSWERS_KEPT = 20_000
_KNOWN_LEMMA_ODDS = 20  # how much likelier a guess is when it spells a lemma that was seen
_OTHER_FEATURES_WEIGHT = 0.02
_UNSEEN_WEIGHT = 0.05  # the evidence held back for a lemma that is not among the candidates
_INHERITED_WEIGHT = 3  # beside the data's own rules, if the starter's lemmas always agree with it
_AGREEMENT_SAMPLE = 1000


class _Rule(NamedTuple):
    lower: bool
    strip: str
    add: str


_Rules = dict[tuple[str, ...], dict[_Rule, int]]  # by context, how many entries follow each


class Lemmatiser:
    def __init__(
        self, counts: dict[Entry, int] | None = None, inherited: EditScripts | None = None
    ) -> None:
        self.counts, self.inherited = counts or {}, inherited
        # Not `lru_cache` of a method: its cycle would keep a replaced model's counts in memory.
        self._answers: dict[tuple[str, str, str], Choices] = {}

    def grown(self, sentences: Sequence[Tree]) -> "Lemmatiser":
        """Where the sentences give a known word another lemma, the old one is dropped."""
        new = lemma_counts(sentences)
        words = {entry[:3] for entry in new}
        kept = {one: n for one, n in self.counts.items() if one in new or one[:3] not in words}
        grown = Lemmatiser(dict(Counter(kept) + new), self.inherited)
        if "_rules" in vars(self) and len(kept) == len(self.counts):
            # Or every update would derive a large lexicon's rules afresh.
            grown._rules = grown._with_rules(self._rules, islice(grown.counts, len(kept), None))
        return grown

    def has_seen(self, form: str, upos: str) -> bool:
        return self._key(form, upos) in self._by_form

    def choices(self, form: str, upos: str, feats: str) -> Choices:
        """The likeliest lemmas of a tagged word; none if training had no lemmas."""
        if not self.counts and not self.inherited:
            return ()
        if len(self._answers) > _ANSWERS_KEPT:
            self._answers.clear()
        word = (form, upos, feats)
        if (answer := self._answers.get(word)) is None:  # another thread may clear it at any time
            answer = self._answers[word] = self._ranked(*word)
        return answer

    def _ranked(self, form: str, upos: str, feats: str) -> Choices:
        votes = self._recalled(form, upos, feats) or self._guessed(form, upos, feats)
        total = sum(votes.values()) + _UNSEEN_WEIGHT
        ranked = sorted(votes.items(), key=lambda vote: -vote[1])[:3]
        return tuple((lemma, round(weight / total, 3)) for lemma, weight in ranked)

    def _recalled(self, form: str, upos: str, feats: str) -> dict[str, float]:
        entries = self._by_form.get(self._key(form, upos), [])
        votes: dict[str, float] = defaultdict(float)
        for entry in [entry for entry in entries if entry.form == form] or entries:
            weight = 1 if entry.feats == feats else _OTHER_FEATURES_WEIGHT
            votes[entry.lemma] += weight * self.counts[entry]
        total = sum(votes.values())
        return {lemma: weight / min(total, 1) for lemma, weight in votes.items()}

    def _guessed(self, form: str, upos: str, feats: str) -> dict[str, float]:
        """Mix the rules of ever closer matches, each as far as its evidence goes (Witten-Bell)."""
        first = self.inherited.lemma(form, upos, feats) if self.inherited else form
        votes = {first: 1.0}
        lower = lowered(form, self._dotless_i)
        for context in _contexts(lower, upos, feats):
            rules = self._rules.get(context, {})
            found = [
                (lemma, n) for rule, n in rules.items() if (lemma := _apply(rule, form, lower))
            ]
            if found:
                total = len(found) + sum(count for _, count in found)
                votes = {lemma: share * len(found) / total for lemma, share in votes.items()}
                for lemma, count in found:
                    votes[lemma] = votes.get(lemma, 0) + count / total
        if self.inherited:
            votes[first] += _INHERITED_WEIGHT * self._agreement.get(upos, 1) ** 2
        for lemma in votes:
            if (lemma, upos) in self._lemmas:
                votes[lemma] *= _KNOWN_LEMMA_ODDS
        return votes

    def _key(self, form: str, upos: str) -> tuple[str, str]:
        return lowered(standard_spelling(form), self._dotless_i), upos

    @cached_property
    def _dotless_i(self) -> bool:
        inherited = self.inherited is not None and self.inherited.dotless_i
        return inherited or has_dotless_i([entry.form for entry in self.counts])

    @cached_property
    def _agreement(self) -> dict[str, float]:
        """For each UPOS, how often the starter gives the data's own lemma."""
        assert self.inherited
        agrees = defaultdict(list)
        for entry in islice(reversed(self.counts), _AGREEMENT_SAMPLE):
            agrees[entry.upos].append(self.inherited.lemma(*entry[:3]) == entry.lemma)
        return {upos: sum(found) / len(found) for upos, found in agrees.items()}

    @cached_property
    def _by_form(self) -> dict[tuple[str, str], list[Entry]]:
        entries = defaultdict(list)
        for entry in self.counts:
            entries[self._key(entry.form, entry.upos)].append(entry)
        return entries

    @cached_property
    def _lemmas(self) -> set[tuple[str, str]]:
        return {(entry.lemma, entry.upos) for entry in self.counts}

    @cached_property
    def _rules(self) -> _Rules:
        return self._with_rules({}, self.counts)

    def _with_rules(self, known: _Rules, entries: Iterable[Entry]) -> _Rules:
        added: _Rules = {}
        for entry in entries:
            lower = lowered(entry.form, self._dotless_i)
            rule = _rule(entry.form, lower, entry.lemma)
            if "." in rule.strip and rule.add:  # how one abbreviation expands fits no other
                continue
            for context in _contexts(lower, entry.upos, entry.feats):
                if context not in added:
                    added[context] = dict(known.get(context, {}))
                added[context][rule] = added[context].get(rule, 0) + 1
        return known | added


def lemma_counts(sentences: Iterable[Tree]) -> Counter[Entry]:
    counts: Counter[Entry] = Counter()
    for sentence in sentences:
        # The first part of a word that was written in pieces has the lemma of the whole.
        pieces = {word.head for word in sentence.words if word.deprel == "goeswith"}
        counts.update(
            Entry(word.form, word.upos, word.feats, word.lemma)
            for word in sentence.words
            if word.lemma != BLANK and word.id not in pieces
        )
    return counts


def _contexts(lower: str, upos: str, feats: str) -> Iterator[tuple[str, ...]]:
    """What a word may share with others, from the least telling to the most."""
    endings = [lower[-size:] for size in range(1, min(len(lower), _LONGEST_ENDING) + 1)]
    for ending in endings[:3]:
        yield upos, ending
    for ending in endings:
        yield upos, feats, ending


def _rule(form: str, lower: str, lemma: str) -> _Rule:
    is_lower = lemma == lemma.lower()
    source = lower if is_lower else form
    stem = len(commonprefix([source, lemma]))  # noqa: RUF071 (these are words, not paths)
    return _Rule(is_lower, source[stem:], lemma[stem:])


def _apply(rule: _Rule, form: str, lower: str) -> str | None:
    source = lower if rule.lower else form
    if len(source) <= len(rule.strip) or not source.endswith(rule.strip):
        return None
    return source.removesuffix(rule.strip) + rule.add
