"""The combinations of UPOS, XPOS and features that a model may propose, and their scores."""

import math
from collections.abc import Iterable, Mapping
from itertools import product

import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.labels import OPEN, TAG_COLUMNS, Tags
from annotator.nlp.parsing.vocabulary import Vocabulary
from annotator.nlp.treebank.tree import BLANK

MOST_ROWS = 10_000
_FADING_WORDS = 500  # of the data's own, which make an inherited row half as likely


class TagTable:
    """A row's XPOS is open if the data has not shown one with its other tags.

    It then takes the likeliest XPOS that was seen with its UPOS, or none if there is none.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.numbers = {column: vocabulary.label_numbers[column] for column in TAG_COLUMNS}
        self.counts = _row_counts(vocabulary)
        self.rows = list(self.counts) or [Tags(OPEN, OPEN, OPEN)]
        self.columns = {column: self._column(column) for column in TAG_COLUMNS}
        fading = math.log1p(sum(vocabulary.tags.values()) / _FADING_WORDS)
        own = {tags._replace(xpos=xpos) for tags in vocabulary.tags for xpos in (tags.xpos, OPEN)}
        self.priors = torch.tensor([0.0 if row in own else -fading for row in self.rows])
        self.xpos_names = list(self.numbers["xpos"])
        # For each UPOS that has open rows and XPOS tags to choose from: the numbers of both.
        self.open_xpos: dict[str, tuple[Tensor, Tensor]] = {}
        for upos in {row.upos for row in self.rows if not row.xpos}:
            contexts = vocabulary.labels["xpos"].values()
            if choices := [number for number, seen in enumerate(contexts) if upos in seen]:
                rows = [
                    n for n, row in enumerate(self.rows) if (row.upos, row.xpos) == (upos, OPEN)
                ]
                self.open_xpos[upos] = torch.tensor(rows), torch.tensor(choices)

    def scores(self, logits: Mapping[str, Tensor]) -> Tensor:
        """[word, row]: the sum of the log-probabilities of a row's tags, from [word, label]."""
        chances = {column: logits[column].log_softmax(-1) for column in TAG_COLUMNS}
        scores = self.priors.repeat(len(logits["upos"]), 1)
        for column, numbers in self.columns.items():
            if self.numbers[column]:
                scores += functional.pad(chances[column], (1, 0)).index_select(1, numbers + 1)
        for rows, choices in self.open_xpos.values():
            scores[:, rows] += chances["xpos"][:, choices].amax(1, keepdim=True)
        return scores

    def completed(self, tags: Tags, xpos_logits: Tensor, word: int) -> Tags:
        """With the XPOS that an open row takes for one of the words."""
        if tags.xpos or tags.upos not in self.open_xpos:
            return tags
        _, choices = self.open_xpos[tags.upos]
        return tags._replace(xpos=self.xpos_names[choices[xpos_logits[word, choices].argmax()]])

    def conflicts(self, column: str, given: Tensor) -> Tensor:
        """[word, row], for each word's label number, which is negative if none is given."""
        numbers = self.columns[column]
        return (numbers != given[:, None]) & (given[:, None] >= 0) & (numbers >= 0)

    def _column(self, column: str) -> Tensor:
        """Each row's label number, or -1. Open features are scored as none."""
        numbers = self.numbers[column]
        return torch.tensor([numbers.get(getattr(row, column) or BLANK, -1) for row in self.rows])


def _row_counts(vocabulary: Vocabulary) -> dict[Tags, int]:
    """The commonest, without those that are only a partial view of another."""
    labels = vocabulary.labels
    counts = {
        tags: count
        for tags, count in (vocabulary.inherited_tags | vocabulary.tags).items()
        if all(not tag or tag in labels[name] for name, tag in zip(TAG_COLUMNS, tags, strict=True))
    }
    partial = {view for tags in counts for view in _views(tags) if view != tags}
    has_upos = any(tags.upos for tags in counts)
    rows = [tags for tags in counts if tags not in partial and (tags.upos or not has_upos)]
    return {tags: counts[tags] for tags in sorted(rows, key=lambda row: -counts[row])[:MOST_ROWS]}


def _views(tags: Tags) -> Iterable[Tags]:
    return map(Tags._make, product(*((tag, OPEN) for tag in tags)))
