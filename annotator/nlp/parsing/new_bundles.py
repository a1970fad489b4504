"""Builds bundles of features that training never showed, by changing values in those it did."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import torch
from torch import Tensor

from annotator.nlp.parsing.factors import UNUSED, Morphology
from annotator.nlp.parsing.labels import Tags, attribute_of, parts_of
from annotator.nlp.parsing.tag_table import TagTable

_PENALTY = 0.7  # times the logarithm of how rare new rows are


class NewBundles:
    """An attribute only takes values that were seen with the same UPOS."""

    def __init__(self, table: TagTable, morphology: Morphology, parts: dict[str, int]) -> None:
        self.table, self.names = table, list(parts)
        self.known = {(row.upos, row.feats) for row in table.rows}
        self.attributes = morphology.attributes.cpu()  # [part, attribute]
        self.attribute_numbers = self.attributes.argmax(1)
        bundles = torch.nn.functional.pad(morphology.bundles.cpu(), (0, 0, 1, 0))
        self.row_parts = bundles[table.columns["feats"] + 1]  # [row, part]
        self.row_attributes = self.row_parts @ self.attributes
        self.upos = table.columns["upos"] + 1
        seen = torch.zeros(int(self.upos.max()) + 1, len(self.attributes))
        self.unseen = UNUSED * (seen.index_add_(0, self.upos, self.row_parts) == 0)  # [UPOS, part]
        # By Good and Turing, new rows are as frequent as those that were seen once.
        once = sum(count == 1 for count in table.counts.values())
        self.penalty = _PENALTY * math.log((sum(table.counts.values()) + 1) / (once + 1))

    def built(
        self, scores: Tensor, rows: Tensor, least: Tensor
    ) -> Iterator[tuple[int, Tags, float]]:
        """Words whose row scores better with other values: the new tags, and what they gain.

        `scores` is [word, part]. `rows` has a row for each word, and `least` the gain it needs.
        """
        allowed = scores + self.unseen[self.upos[rows]]
        best = scores.new_full((len(scores), self.attributes.shape[1]), UNUSED)
        best.scatter_reduce_(1, self.attribute_numbers.expand_as(scores), allowed, "amax")
        gains = (best * self.row_attributes[rows]).sum(1) - (scores * self.row_parts[rows]).sum(1)
        hopeful = (gains > 1e-3) & (gains - self.penalty > least)
        for word in hopeful.nonzero()[:, 0].tolist():
            winners = (allowed[word] == best[word, self.attribute_numbers]).nonzero()[:, 0]
            values = {attribute_of(self.names[n]): self.names[n] for n in winners.tolist()}
            tags = self._changed(self.table.rows[rows[word]], values)
            if (tags.upos, tags.feats) not in self.known:
                yield word, tags, float(gains[word]) - self.penalty

    def _changed(self, row: Tags, values: dict[str, str]) -> Tags:
        """The XPOS changes too, in the places that spell the old and the new value."""
        changes = {old: values.get(attribute_of(old), old) for old in parts_of(row.feats)}
        fields = _fields(row.xpos)
        for old, new in changes.items():
            before, after = (self._spelling.get((row.upos, part), {}) for part in (old, new))
            for place in before.keys() & after.keys():
                if place < len(fields):
                    fields[place] = after[place]
        xpos = (":" if ":" in row.xpos else "").join(fields)
        return Tags(row.upos, xpos, "|".join(changes.values()))

    @cached_property
    def _spelling(self) -> dict[tuple[str, str], dict[int, str]]:
        """For a UPOS and a part, the fields of XPOS that are always the same beside it."""
        seen = defaultdict(list)
        for row in self.table.rows:
            for part in parts_of(row.feats) if row.xpos else ():
                seen[row.upos, part].append(_fields(row.xpos))
        return {
            key: {
                place: fields[0]
                for place, fields in enumerate(zip(*tags, strict=False))
                if len(set(fields)) == 1
            }
            for key, tags in seen.items()
        }


def _fields(xpos: str) -> list[str]:
    """Of a tag such as `subst:sg:nom:f`, or `Ncfsn`."""
    return xpos.split(":") if ":" in xpos else list(xpos)
