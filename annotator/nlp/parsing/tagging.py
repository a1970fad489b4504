"""Chooses each word's UPOS, XPOS and features together, so that they agree with one another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.calibration import WHOLE_TAGS
from annotator.nlp.parsing.labelling import DECIMALS, Labelling
from annotator.nlp.parsing.labels import OPEN, TAG_COLUMNS, Tags
from annotator.nlp.parsing.lexicon import agree
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.new_bundles import NewBundles
from annotator.nlp.parsing.proposal import Choices

_RANKED = 8
_CHOICES = 3
_CONFLICT = {"upos": 400, "xpos": 100, "feats": 100}  # the cost of differing from a given tag
_LISTED_BONUS = 12  # for agreeing with an imported lexicon
_UNLISTED_CLASS = 0.5  # the share of that for a UPOS which the lexicon does not cover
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
        covered = self.lexicon.classes
        self._uncovered = _UNLISTED_CLASS * np.array(
            [row.upos not in covered for row in self.table.rows]
        )
        self._agreeing: dict[Tags, np.ndarray] = {}

    def best(self, words: Words) -> list[Tags]:
        return [max(found, key=found.__getitem__) for found in self._scored(words, 1, 0)[0]]

    def guesses(self, words: Words) -> list[TagGuess]:
        candidates, scores = self._scored(words, _RANKED, _MARGIN)
        table_totals = (scores / self.temperature).exp().sum(1).tolist()
        guesses = []
        for found, total in zip(candidates, table_totals, strict=True):
            odds = {tags: float(np.exp(score / self.temperature)) for tags, score in found.items()}
            total += sum(list(odds.values())[min(_RANKED, scores.shape[1]) :])  # the built ones
            ranking = sorted(((tags, n / total) for tags, n in odds.items()), key=lambda x: -x[1])
            guesses.append(TagGuess(ranking, *(_choices(ranking, index) for index in range(3))))
        return guesses

    def _scored(
        self, words: Words, count: int, margin: float
    ) -> tuple[list[dict[Tags, float]], Tensor]:
        """Each word's best rows and then its built bundles, and the scores of all [word, row].

        A word's best row scores 0.
        """
        scores = self._scores(words)
        scores -= scores.amax(1, keepdim=True)
        top, rows = scores.topk(min(max(count, _VARIED_ROWS), scores.shape[1]))
        table, xpos = self.table, words.logits["xpos"]
        found = [
            {table.completed(table.rows[row], xpos, word): n for row, n in zip(*best, strict=True)}
            for word, best in enumerate(
                zip(rows[:, :count].tolist(), top[:, :count].tolist(), strict=True)
            )
        ]
        assert words.parts is not None
        for rank in range(min(_VARIED_ROWS, rows.shape[1])):
            least = -top[:, rank] - margin
            for word, tags, gain in self.new_bundles.built(words.parts, rows[:, rank], least):
                if not (words.given and any(words.given[word][1:])):
                    score = min(float(top[word, rank]) + gain, 50)
                    found[word].setdefault(table.completed(tags, xpos, word), score)
        return found, scores

    def _scores(self, words: Words) -> Tensor:
        scores = self.table.scores(words.logits)
        for index, column in enumerate(TAG_COLUMNS if words.given else ()):
            numbers = self.table.numbers[column]
            given = torch.tensor([numbers.get(tags[index], -1) for tags in words.given or ()])
            scores -= _CONFLICT[column] * self.table.conflicts(column, given)
        for row, form in zip(scores.numpy(), words.forms if self.lexicon else (), strict=False):
            if readings := self.lexicon.readings(form):
                agreeing = [self._rows_like(one.tags) for one in readings]
                row += _LISTED_BONUS * np.max([self._uncovered, *agreeing], 0)
        return scores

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


def _choices(ranking: Ranking, column: int) -> Choices:
    chances: dict[str, float] = {}
    for tags, chance in ranking:
        if tags[column]:
            chances[tags[column]] = chances.get(tags[column], 0) + chance
    ranked = sorted(chances.items(), key=lambda choice: -choice[1])[:_CHOICES]
    return tuple((tag, shown) for tag, chance in ranked if (shown := round(chance, DECIMALS)))
