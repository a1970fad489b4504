"""Runs a model over sentences, and turns its scores into proposals."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.examples import Example, by_length, collate
from annotator.nlp.parsing.labelling import DECIMALS, Labelling, rounded
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Reading
from annotator.nlp.parsing.proposal import Choices, HeadCandidate, Proposal, WordGuess
from annotator.nlp.parsing.trees import best_tree
from annotator.nlp.parsing.vocabulary import LABEL_COLUMNS, ON_ROOT, ON_WORD, given_labels
from annotator.nlp.treebank.tree import BLANK, Token, Tree

_BATCH_POSITIONS = 1500
_HEADS = 8
_HEADS_ALWAYS = 3  # the others are listed only if their probability is not negligible
_NEGLIGIBLE = 1e-3
_DECISIVE = 100  # outweighs any difference between two log-probabilities


class _Arc(NamedTuple):
    candidates: list[HeadCandidate]  # the proposed one first
    relation_chance: float  # of the given relation, or else the likeliest, on the proposed head


class _Tags(NamedTuple):
    upos: Choices
    xpos: Choices
    feats: Choices
    features_given: bool


class Prediction:
    """Fills the blanks of sentences, and leaves every other cell as it is."""

    def __init__(self, model: Model, *, several_roots: bool) -> None:
        self.model, self.several_roots = model, several_roots
        self.labellings = {column: Labelling(model, column) for column in LABEL_COLUMNS}

    def proposals(self, sentences: Sequence[Tree]) -> list[Proposal]:
        examples = self.model.examples(sentences, annotated=False)
        found: dict[int, Proposal] = {}
        for group in by_length([len(example) for example in examples], _BATCH_POSITIONS):
            proposals = self._batch([sentences[i] for i in group], [examples[i] for i in group])
            found.update(zip(group, proposals, strict=True))
        return [found[index] for index in range(len(sentences))]

    @torch.no_grad()
    def _batch(self, sentences: list[Tree], examples: list[Example]) -> list[Proposal]:
        batch = collate(examples, self.model.network.device)
        reading = self.model.network(batch)
        scores = reading.arcs / self.model.calibration.temperatures["head"]
        marginals = arc_marginals(scores, batch.lengths, several_roots=self.several_roots)
        positions = torch.arange(scores.shape[1], device=scores.device)
        is_word = (positions > 0) & (positions < batch.lengths[:, None])

        words = [word for sentence in sentences for word in sentence.words]
        candidates = self._candidates(sentences, marginals, is_word)
        relations = self.model.network.relation_scores(reading, candidates)
        chances = marginals.gather(2, candidates)
        arcs = self._arcs(words, candidates[is_word], chances[is_word], relations[is_word])
        guessed = map(self._word, words, arcs, self._tags(sentences, reading, is_word))
        proposals = []
        for sentence in sentences:
            filled, guesses = zip(*islice(guessed, len(sentence.words)), strict=True)
            proposals.append(Proposal(sentence.with_words(filled), guesses))
        return proposals

    def _candidates(self, sentences: list[Tree], marginals: Tensor, is_word: Tensor) -> Tensor:
        """[sentence, position, rank]: the proposed head however unlikely, then the likeliest."""
        trees = map(self._tree, sentences, marginals.cpu().numpy())
        proposed = torch.zeros_like(is_word, dtype=torch.long)
        proposed[is_word] = proposed.new_tensor([head for tree in trees for head in tree])
        ranked = marginals.scatter(2, proposed[..., None], 2.0)
        return ranked.topk(min(_HEADS, ranked.shape[2])).indices

    def _tree(self, sentence: Tree, marginals: np.ndarray) -> list[int]:
        """The given heads where they name a word, and the best tree around them."""
        size = len(sentence.words) + 1
        scores = np.log(marginals[:size, :size] + 1e-12)
        given = {}
        for position, word in enumerate(sentence.words, start=1):
            if word.head != BLANK and int(word.head) < size:
                given[position] = int(word.head)
            elif contexts := self.model.vocabulary.labels["deprel"].get(word.deprel):
                # A relation given without its head may still say whether this is the root.
                scores[position, 0] += _DECISIVE * ((ON_ROOT in contexts) - (ON_WORD in contexts))
        heads = best_tree(scores, several_roots=self.several_roots, given=given)
        return [given.get(position, head) for position, head in enumerate(heads, start=1)]

    def _arcs(
        self, words: list[Token], heads: Tensor, chances: Tensor, relations: Tensor
    ) -> Iterator[_Arc]:
        """The tensors start [word, rank]."""
        listed = chances >= _NEGLIGIBLE
        listed[:, :_HEADS_ALWAYS] = chances[:, :_HEADS_ALWAYS] > 0
        listed[:, 0] = True
        listed_heads = heads[listed].tolist()
        labelling = self.labellings["deprel"]
        contexts = [ON_WORD if head else ON_ROOT for head in listed_heads]
        table = labelling.probabilities(relations[listed], contexts)
        found = map(HeadCandidate, listed_heads, rounded(chances[listed]), labelling.choices(table))
        row = 0
        for word, count in zip(words, listed.sum(1).tolist(), strict=True):
            candidates = list(islice(found, count))
            if word.deprel == BLANK:
                yield _Arc(candidates, candidates[0].relations[0][1])
            else:
                number = labelling.numbers.get(word.deprel)
                yield _Arc(candidates, 0 if number is None else float(table[row, number]))
            row += count

    def _tags(self, sentences: list[Tree], reading: Reading, is_word: Tensor) -> Iterator[_Tags]:
        def choices(column: str, contexts: list[str]) -> list[Choices]:
            labelling = self.labellings[column]
            return labelling.choices(
                labelling.probabilities(reading.tags[column][is_word], contexts)
            )

        given = [word.upos for sentence in sentences for word in sentence.words]
        upos = choices("upos", [""] * len(given))
        tags = list(map(_filled, given, upos))
        settled = (flag for sentence in sentences for flag in _features_given(sentence))
        return map(_Tags, upos, choices("xpos", tags), choices("feats", tags), settled)

    def _word(self, word: Token, arc: _Arc, tags: _Tags) -> tuple[Token, WordGuess]:
        proposed = arc.candidates[0]
        upos = _filled(word.upos, tags.upos)
        feats = word.feats if tags.features_given else _filled(word.feats, tags.feats)
        lemmas = self.model.lemmatiser.choices(word.form, upos, feats)
        filled = word._replace(
            lemma=_filled(word.lemma, lemmas),
            upos=upos,
            xpos=_filled(word.xpos, tags.xpos),
            feats=feats,
            head=str(proposed.head) if word.head == BLANK else word.head,
            deprel=_filled(word.deprel, proposed.relations),
        )
        head_chance = proposed.probability if filled.head_id == proposed.head else 0
        confidence = round(head_chance * arc.relation_chance, DECIMALS)
        heads = tuple(sorted(arc.candidates, key=lambda candidate: -candidate.probability))
        return filled, WordGuess(confidence, heads, tags.upos, tags.xpos, tags.feats, lemmas)


def _filled(cell: str, choices: Choices) -> str:
    return choices[0][0] if cell == BLANK and choices else cell


def _features_given(sentence: Tree) -> list[bool]:
    """For each word, whether even a blank FEATS cell is annotation, which says "none"."""
    if all(BLANK not in (word.upos, word.head, word.deprel) for word in sentence.words):
        return [True] * len(sentence.words)
    return [label is not None for label in given_labels(sentence, "feats")]
