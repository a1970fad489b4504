"""Chooses each word's head and relation, and the likeliest others."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.labelling import Labelling, rounded
from annotator.nlp.parsing.labels import ON_ROOT, ON_WORD
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.proposal import HeadCandidate
from annotator.nlp.parsing.scoring import Scores
from annotator.nlp.parsing.trees import best_tree
from annotator.nlp.treebank.tree import BLANK, Tree

_HEADS = 8
_HEADS_ALWAYS = 3  # the others are listed only if their probability is not negligible
_NEGLIGIBLE = 1e-3
_DECISIVE = 100  # outweighs any difference between two log-probabilities


class Arc(NamedTuple):
    candidates: list[HeadCandidate]  # the proposed one first
    relation_chance: float  # of the given relation, or else the likeliest, on the proposed head


class Attachment:
    def __init__(self, model: Model, *, several_roots: bool) -> None:
        self.several_roots = several_roots
        self.contexts = model.vocabulary.relations_in_use
        self.labelling = Labelling(model, "deprel")

    def best(self, scores: Scores) -> tuple[list[int], list[str]]:
        """Each word's head, and each word's relation."""
        proposed = self._proposed(scores, scores.marginals())
        heads = proposed[scores.is_word].tolist()
        table = self._relations(scores.relations(proposed[..., None])[:, 0], heads)
        return heads, [self.labelling.names[number] for number in table.argmax(1).tolist()]

    def guesses(self, scores: Scores) -> Iterator[Arc]:
        marginals = scores.marginals()
        ranked = marginals.scatter(2, self._proposed(scores, marginals)[..., None], 2.0)
        candidates = ranked.topk(min(_HEADS, ranked.shape[2])).indices
        chances = marginals.gather(2, candidates)[scores.is_word]  # [word, rank]
        listed = chances >= _NEGLIGIBLE
        listed[:, :_HEADS_ALWAYS] = chances[:, :_HEADS_ALWAYS] > 0
        listed[:, 0] = True
        heads = candidates[scores.is_word][listed].tolist()
        table = self._relations(scores.relations(candidates)[listed], heads)
        found = map(HeadCandidate, heads, rounded(chances[listed]), self.labelling.choices(table))
        row = 0
        for word, count in zip(scores.words, listed.sum(1).tolist(), strict=True):
            own = list(islice(found, count))
            if word.deprel == BLANK:
                yield Arc(own, own[0].relations[0][1])
            else:
                number = self.labelling.numbers.get(word.deprel)
                yield Arc(own, 0 if number is None else float(table[row, number]))
            row += count

    def _relations(self, logits: Tensor, heads: list[int]) -> Tensor:
        return self.labelling.probabilities(logits, [ON_WORD if one else ON_ROOT for one in heads])

    def _proposed(self, scores: Scores, marginals: Tensor) -> Tensor:
        """[sentence, position]: the heads of the best trees."""
        logarithms = np.log(marginals.cpu().numpy() + 1e-12)
        trees = (
            self._tree(*one, scores.keep) for one in zip(scores.sentences, logarithms, strict=True)
        )
        proposed = torch.zeros_like(scores.is_word, dtype=torch.long)
        proposed[scores.is_word] = proposed.new_tensor([head for tree in trees for head in tree])
        return proposed

    def _tree(self, sentence: Tree, logarithms: np.ndarray, keep: bool) -> list[int]:
        """The given heads where they name a word, and the best tree around them."""
        size = len(sentence.words) + 1
        scores = logarithms[:size, :size]
        given = {}
        for position, word in enumerate(sentence.words if keep else (), start=1):
            if word.head != BLANK and int(word.head) < size:
                given[position] = int(word.head)
            elif contexts := self.contexts.get(word.deprel):
                # A relation given without its head may still say whether this is the root.
                scores[position, 0] += _DECISIVE * ((ON_ROOT in contexts) - (ON_WORD in contexts))
        heads = best_tree(scores, several_roots=self.several_roots, given=given)
        return [given.get(position, head) for position, head in enumerate(heads, start=1)]
