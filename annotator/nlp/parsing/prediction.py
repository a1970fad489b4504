"""Runs a model over sentences, and turns its scores into proposals."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from annotator.nlp.parsing.examples import Example, by_length, collate
from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.network import Reading
from annotator.nlp.parsing.proposal import Choices, HeadCandidate, Proposal, WordGuess
from annotator.nlp.parsing.trees import best_tree
from annotator.nlp.parsing.vocabulary import ON_ROOT, ON_WORD, TAG_COLUMNS, given_labels
from annotator.nlp.treebank.sentence import BLANK, Sentence, Token

_BATCH_POSITIONS = 1500
_HEADS = 8
_HEADS_ALWAYS = 3  # the others are listed only if their probability is not negligible
_LABELS = 3
_NEGLIGIBLE = 1e-3
_DECIMALS = 4
_UNSEEN_PENALTY = 1e4


class Prediction:
    """Fills the blanks of sentences, and leaves every other cell as it is."""

    def __init__(self, model: Model, *, several_roots: bool) -> None:
        self.model, self.several_roots = model, several_roots
        self.names = model.vocabulary.label_names
        self.numbers = model.vocabulary.label_numbers
        self.temperatures = model.calibration.temperatures
        self._seen: dict[tuple[str, str], np.ndarray] = {}

    def proposals(self, sentences: Sequence[Sentence]) -> list[Proposal]:
        examples = self.model.examples(sentences, annotated=False)
        found: dict[int, Proposal] = {}
        for group in by_length([len(example) for example in examples], _BATCH_POSITIONS):
            proposals = self._batch([sentences[i] for i in group], [examples[i] for i in group])
            found.update(zip(group, proposals, strict=True))
        return [found[index] for index in range(len(sentences))]

    @torch.no_grad()
    def _batch(self, sentences: list[Sentence], examples: list[Example]) -> list[Proposal]:
        batch = collate(examples, self.model.network.device)
        reading = self.model.network(batch)
        scores = reading.arcs / self.temperatures["head"]
        marginals = arc_marginals(scores, batch.lengths, several_roots=self.several_roots)
        positions = torch.arange(scores.shape[1], device=scores.device)
        is_word = (positions > 0) & (positions < batch.lengths[:, None])

        words = [word for sentence in sentences for word in sentence.words]
        tables = marginals.cpu().numpy()
        heads = [head for pair in zip(sentences, tables, strict=True) for head in self._tree(*pair)]
        arcs = self._arcs(words, heads, reading, marginals, is_word)
        tags = self._tags(sentences, reading, is_word)
        guessed = (self._word(*parts) for parts in zip(words, arcs, tags, strict=True))
        proposals = []
        for sentence in sentences:
            filled, guesses = zip(*(next(guessed) for _ in sentence.words), strict=True)
            proposals.append(Proposal(sentence.with_words(filled), guesses))
        return proposals

    def _tree(self, sentence: Sentence, marginals: np.ndarray) -> list[int]:
        """The given heads where they name a word, and the best tree around them."""
        size = len(sentence.words) + 1
        scores = np.log(marginals[:size, :size] + 1e-12)
        given = {}
        for position, word in enumerate(sentence.words, start=1):
            if word.head != BLANK and int(word.head) < size:
                given[position] = int(word.head)
            elif contexts := self.model.vocabulary.labels["deprel"].get(word.deprel):
                scores[position, 0] += 100 * ((ON_ROOT in contexts) - (ON_WORD in contexts))
        heads = best_tree(scores, several_roots=self.several_roots, given=given)
        return [given.get(position, head) for position, head in enumerate(heads, start=1)]

    def _arcs(self, words, heads, reading, marginals, is_word):
        proposed = torch.zeros_like(is_word, dtype=torch.long)
        proposed[is_word] = torch.tensor(heads, device=proposed.device)
        # The proposed head comes first, however unlikely it is.
        ranked = marginals.scatter(2, proposed[..., None], 2.0)
        candidates = ranked.topk(min(_HEADS, ranked.shape[2])).indices
        chances = marginals.gather(2, candidates)[is_word]
        scores = self.model.network.relation_scores(reading, candidates)[is_word]
        candidates = candidates[is_word]
        listed = (chances >= _NEGLIGIBLE)
        listed[:, :_HEADS_ALWAYS] = chances[:, :_HEADS_ALWAYS] > 0
        listed[:, 0] = True
        kept = candidates[listed].tolist()
        contexts = [ON_WORD if head else ON_ROOT for head in kept]
        relations = self._probabilities("deprel", scores[listed], contexts)
        found = map(HeadCandidate, kept, _rounded(chances[listed]), self._choices("deprel", relations))
        start = 0
        for word, count in zip(words, listed.sum(1).tolist(), strict=True):
            options = [next(found) for _ in range(count)]
            yield options, self._relation_chance(word, options[0], relations, start)
            start += count

    def _relation_chance(self, word: Token, arc: HeadCandidate, table: Tensor, row: int) -> float:
        if word.deprel == BLANK:
            return arc.relations[0][1] if arc.relations else 1
        number = self.numbers["deprel"].get(word.deprel)
        return 0 if number is None else float(table[row, number])

    def _tags(self, sentences, reading: Reading, is_word: Tensor) -> Iterator:
        """XPOS and features are chosen among those seen with the word's UPOS."""
        words = [word for sentence in sentences for word in sentence.words]
        choices = {}
        contexts = [""] * len(words)
        for column in TAG_COLUMNS:
            table = self._probabilities(column, reading.tags[column][is_word], contexts)
            choices[column] = self._choices(column, table)
            if column == "upos":
                contexts = [_filled(w.upos, c) for w, c in zip(words, choices[column], strict=True)]
        settled = [flag for sentence in sentences for flag in _settled_features(sentence)]
        return zip(*choices.values(), settled, strict=True)

    def _word(self, word: Token, arc, tags) -> tuple[Token, WordGuess]:
        (candidates, relation_chance), (upos, xpos, feats, settled) = arc, tags
        proposed = candidates[0]
        tag = _filled(word.upos, upos)
        features = word.feats if settled else _filled(word.feats, feats)
        lemma = self.model.lemmatiser.choices(word.form, tag, features)
        head = str(proposed.head) if word.head == BLANK else word.head
        filled = Token(
            word.id, word.form, _filled(word.lemma, lemma), tag, _filled(word.xpos, xpos), features,
            head, _filled(word.deprel, proposed.relations), word.deps, word.misc, word.extra,
        )  # fmt: skip
        confidence = proposed.probability * relation_chance if int(head) == proposed.head else 0
        heads = tuple(sorted(candidates, key=lambda candidate: -candidate.probability))
        return filled, WordGuess(round(confidence, _DECIMALS), heads, upos, xpos, feats, lemma)

    def _probabilities(self, column: str, scores: Tensor, contexts: list[str]) -> Tensor:
        if not self.names[column]:
            return scores[:, :0]
        for context in set(contexts):
            if (column, context) not in self._seen:
                self._seen[column, context] = self.model.vocabulary.seen_with(column, context)
        seen = torch.from_numpy(np.array([self._seen[column, context] for context in contexts]))
        return (scores.cpu() / self.temperatures[column] - _UNSEEN_PENALTY * ~seen).softmax(-1)

    def _choices(self, column: str, table: Tensor) -> list[Choices]:
        names = self.names[column]
        chances, numbers = table.topk(min(_LABELS, len(names)))
        return [
            tuple([(names[number], chance) for number, chance in zip(*row, strict=True) if chance])
            for row in zip(numbers.tolist(), _rounded(chances), strict=True)
        ]


def _rounded(chances: Tensor) -> list:
    return chances.double().round(decimals=_DECIMALS).tolist()


def _filled(cell: str, choices: Choices) -> str:
    return choices[0][0] if cell == BLANK and choices else cell


def _settled_features(sentence: Sentence) -> list[bool]:
    """For each word, whether even a blank FEATS cell is an annotation, which says "none"."""
    if all(BLANK not in (word.upos, word.head, word.deprel) for word in sentence.words):
        return [True] * len(sentence.words)
    return [label is not None for label in given_labels(sentence, "feats")]
