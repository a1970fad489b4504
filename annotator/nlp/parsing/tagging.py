"""Chooses each word's UPOS, XPOS and features together, so that they agree with one another."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.calibration import WHOLE_TAGS
from annotator.nlp.parsing.labelling import DECIMALS, Labelling
from annotator.nlp.parsing.labels import OPEN, TAG_COLUMNS, Tags
from annotator.nlp.parsing.lexicon import Reading, agree
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.new_bundles import NewBundles
from annotator.nlp.parsing.proposal import Choices

_RANKED = 8
_CHOICES = 3
_NEGLIGIBLE = 1e-4  # beside the best row
_SURE = 50  # a larger lead changes no probability, and could overflow
_CONFLICT = {"upos": 400, "xpos": 100, "feats": 100}  # the cost of differing from a given tag
_LISTED_BONUS = 12  # for agreeing with an imported lexicon
_UNLISTED_CLASS_BONUS = 9
_VARIED_ROWS = 3  # a word's best rows, from which new bundles are built
_MARGIN = 3  # by which a new bundle may trail the best row, and be listed

Ranking = list[tuple[Tags, float]]  # with probabilities, likeliest first


class Words(NamedTuple):
    """What tagging needs to know of some words."""

    forms: Sequence[str]
    given: Sequence[Tags] | None  # the tags that the result has to agree with
    logits: dict[str, Tensor]  # [word, label] for each column
    parts: Tensor | None  # [word, part]


class TagGuess(NamedTuple):
    ranking: Ranking
    upos: Choices
    xpos: Choices
    feats: Choices


class JointTagging:
    def __init__(self, model: Model) -> None:
        assert model.network.morphology
        self.table, self.lexicon = model.tag_table, model.lexicon
        self.temperature = model.calibration.temperatures[WHOLE_TAGS]
        parts = model.vocabulary.label_numbers["parts"]
        self.new_bundles = NewBundles(self.table, model.network.morphology, parts)
        self._agreeing: dict[Tags, np.ndarray] = {}

    def best(self, words: Words) -> list[Tags]:
        top, rows = self._scores(words).topk(min(_VARIED_ROWS, len(self.table.rows)))
        best = [
            self.table.completed(row, words.logits["xpos"], word)
            for word, row in enumerate(self._rows(rows[:, 0]))
        ]
        for word, built in self._built(words, top, rows, 0).items():
            best[word] = max(built, key=built.__getitem__)
        return best

    def guesses(self, words: Words) -> list[TagGuess]:
        scores = self._scores(words)
        top, rows = scores.topk(min(_RANKED, len(self.table.rows)))
        built = self._built(words, top, rows, -_MARGIN)
        odds = (top / self.temperature).exp()
        totals = (scores / self.temperature).exp().sum(1).tolist()
        listed = odds >= _NEGLIGIBLE
        pairs = zip(self._rows(rows[listed]), odds[listed].tolist(), strict=True)
        guesses = []
        for word, count in enumerate(listed.sum(1).tolist()):
            own = [
                (self.table.completed(row, words.logits["xpos"], word), odd)
                for row, odd in islice(pairs, count)
            ]
            new = [
                (tags, math.exp(n / self.temperature)) for tags, n in built.get(word, {}).items()
            ]
            total = totals[word] + sum(odd for _, odd in new)
            guesses.append(_guess([(tags, odd / total) for tags, odd in own + new]))
        return guesses

    def _rows(self, numbers: Tensor) -> list[Tags]:
        return [self.table.rows[number] for number in numbers.tolist()]

    def _built(
        self, words: Words, top: Tensor, rows: Tensor, least: float
    ) -> dict[int, dict[Tags, float]]:
        """For the words that have any, the new bundles that score above `least`."""
        assert words.parts is not None
        found: dict[int, dict[Tags, float]] = defaultdict(dict)
        for rank in range(min(_VARIED_ROWS, rows.shape[1])):
            needed = least - top[:, rank]
            for word, tags, gain in self.new_bundles.built(words.parts, rows[:, rank], needed):
                if not (words.given and any(words.given[word][1:])):
                    whole = self.table.completed(tags, words.logits["xpos"], word)
                    found[word].setdefault(whole, min(float(top[word, rank]) + gain, _SURE))
        return found

    def _scores(self, words: Words) -> Tensor:
        """[word, row]. A word's best row scores 0."""
        scores = self.table.scores(words.logits)
        for index, column in enumerate(TAG_COLUMNS if words.given else ()):
            numbers = self.table.numbers[column]
            given = torch.tensor([numbers.get(tags[index], -1) for tags in words.given or ()])
            scores -= _CONFLICT[column] * self.table.conflicts(column, given)
        for row, form in zip(scores.numpy(), words.forms if self.lexicon else (), strict=False):
            if readings := self.lexicon.readings(form):
                self._favour(row, readings)
        return scores.sub_(scores.amax(1, keepdim=True))

    def _favour(self, scores: np.ndarray, readings: Sequence[Reading]) -> None:
        """A lexicon that has no determiners at all says little against one."""
        best = int(scores.argmax())
        bonus = _LISTED_BONUS * np.any([self._rows_like(one.tags) for one in readings], 0)
        if self.table.rows[best].upos not in self.lexicon.classes and not bonus[best]:
            bonus[best] = _UNLISTED_CLASS_BONUS
        scores += bonus

    def _rows_like(self, listed: Tags) -> np.ndarray:
        if listed not in self._agreeing:
            self._agreeing[listed] = np.array([agree(listed, row) for row in self.table.rows])
        return self._agreeing[listed]


class SeparateTagging:
    """For a model of format 1: UPOS first, then an XPOS and a bundle that were seen with it."""

    def __init__(self, model: Model) -> None:
        self.labellings = {column: Labelling(model, column) for column in TAG_COLUMNS}

    def best(self, words: Words) -> list[Tags]:
        return [guess.ranking[0][0] for guess in self.guesses(words)]

    def guesses(self, words: Words) -> list[TagGuess]:
        def choices(column: str, contexts: list[str]) -> list[Choices]:
            labelling = self.labellings[column]
            return labelling.choices(labelling.probabilities(words.logits[column], contexts))

        upos = choices("upos", [OPEN] * len(words.forms))
        chosen = [found[0][0] if found else "_" for found in upos]
        for index, given in enumerate(words.given or ()):
            chosen[index] = given.upos or chosen[index]
        guesses = []
        for columns in zip(upos, choices("xpos", chosen), choices("feats", chosen), strict=True):
            tags, chances = zip(*(one[0] if one else (OPEN, 1.0) for one in columns), strict=True)
            guesses.append(TagGuess([(Tags(*tags), min(chances))], *columns))
        return guesses


def _guess(found: Ranking) -> TagGuess:
    """A tag's probability is the sum over the combinations that have it."""
    ranking = sorted(found, key=lambda one: -one[1])
    columns: list[dict[str, float]] = [{}, {}, {}]
    for tags, chance in ranking:
        for chances, tag in zip(columns, tags, strict=True):
            chances[tag] = chances.get(tag, 0) + chance
    return TagGuess(ranking, *map(_choices, columns))


def _choices(chances: dict[str, float]) -> Choices:
    tags = sorted(filter(None, chances), key=chances.__getitem__, reverse=True)[:_CHOICES]
    return tuple([(tag, shown) for tag in tags if (shown := round(chances[tag], DECIMALS))])
