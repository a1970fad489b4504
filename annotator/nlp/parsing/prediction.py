"""Runs a model over sentences, and turns its scores into annotation and proposals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import numpy as np
import torch

from annotator.nlp.parsing.attachment import Arc, Attachment
from annotator.nlp.parsing.examples import TARGET_COLUMNS, Example, by_length
from annotator.nlp.parsing.labelling import DECIMALS
from annotator.nlp.parsing.labels import OPEN, TAG_COLUMNS, Tags, given_tags
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.proposal import Analysis, Proposal, WordGuess
from annotator.nlp.parsing.scoring import Scores
from annotator.nlp.parsing.tagging import JointTagging, SeparateTagging, TagGuess, Words
from annotator.nlp.treebank.tree import BLANK, Token, Tree

Result = TypeVar("Result")

_BATCH_POSITIONS = 1500
_ANALYSES = 5
_NO_TAGS = Tags(OPEN, OPEN, OPEN)


class Prediction:
    """Fills the blanks of sentences, and leaves every other cell as it is."""

    def __init__(self, model: Model, *, several_roots: bool) -> None:
        self.model, self.several_roots = model, several_roots
        self.attachment = Attachment(model, several_roots=several_roots)
        plain = model.network.shape.plain
        self.tagging = SeparateTagging(model) if plain else JointTagging(model)
        rows = model.tag_table.rows
        self.tagged = [any(row[index] for row in rows) for index in range(len(TAG_COLUMNS))]

    def annotated(self, sentences: Sequence[Tree], *, keep: bool) -> list[Tree]:
        return self._in_batches(self._annotated, sentences, keep)

    def proposals(self, sentences: Sequence[Tree], *, keep: bool) -> list[Proposal]:
        return self._in_batches(self._proposals, sentences, keep)

    @torch.no_grad()
    def _in_batches(
        self, decode: Callable[[Scores], Iterator[Result]], sentences: Sequence[Tree], keep: bool
    ) -> list[Result]:
        # With nothing to keep, the network would run twice for the same result.
        keep = keep and any(sentence.has_annotation for sentence in sentences)
        listens = keep and self.model.network.listener is not None
        examples = self.model.examples(sentences, annotated=listens)
        if listens:
            examples = list(map(_all_revealed, examples))
        found: dict[int, Result] = {}
        for group in by_length([len(example) for example in examples], _BATCH_POSITIONS):
            scores = Scores(
                self.model,
                [sentences[index] for index in group],
                [examples[index] for index in group],
                keep=keep,
                several_roots=self.several_roots,
            )
            found.update(zip(group, decode(scores), strict=True))
        return [found[index] for index in range(len(sentences))]

    def _annotated(self, scores: Scores) -> Iterator[Tree]:
        given = self._given(scores)
        tags = self.tagging.best(self._to_tag(scores, given))
        words = map(self._filled, scores.words, given, tags, *self.attachment.best(scores))
        for sentence in scores.sentences:
            yield sentence.with_words(islice(words, len(sentence.words)))

    def _proposals(self, scores: Scores) -> Iterator[Proposal]:
        given = self._given(scores)
        tags = self.tagging.guesses(self._to_tag(scores, given))
        guessed = map(self._guessed, scores.words, given, tags, self.attachment.guesses(scores))
        for sentence in scores.sentences:
            filled, guesses = zip(*islice(guessed, len(sentence.words)), strict=True)
            yield Proposal(sentence.with_words(filled), guesses)

    def _given(self, scores: Scores) -> list[Tags]:
        if not scores.keep:
            return [_NO_TAGS] * len(scores.words)
        return [tags for sentence in scores.sentences for tags in _settled_tags(sentence)]

    def _to_tag(self, scores: Scores, given: list[Tags]) -> Words:
        """A word that has all its tags gets the parser's own view, which may differ from them."""
        forms = [word.form for word in scores.words]
        if not scores.keep or self.model.network.shape.plain:
            return Words(forms, given if scores.keep else None, *scores.tags(None))
        whole = [
            all(tag or not tagged for tag, tagged in zip(tags, self.tagged, strict=True))
            for tags in given
        ]
        binding = [_NO_TAGS if done else tags for tags, done in zip(given, whole, strict=True)]
        return Words(forms, binding, *scores.tags(whole))

    def _filled(self, word: Token, given: Tags, found: Tags, head: int, relation: str) -> Token:
        tags = _merged(given, found)
        lemma = word.lemma
        if lemma == BLANK and (lemmas := self.model.lemmas(word.form, tags)):
            lemma = lemmas[0][0]
        return Token(
            *(word.id, word.form, lemma, *tags),
            str(head) if word.head == BLANK else word.head,
            relation if word.deprel == BLANK else word.deprel,
            *(word.deps, word.misc, word.extra),
        )

    def _guessed(
        self, word: Token, given: Tags, tags: TagGuess, arc: Arc
    ) -> tuple[Token, WordGuess]:
        proposed = arc.candidates[0]
        filled = self._filled(
            word, given, tags.ranking[0][0], proposed.head, proposed.relations[0][0]
        )
        head_chance = proposed.probability if filled.head_id == proposed.head else 0
        return filled, WordGuess(
            round(head_chance * arc.relation_chance, DECIMALS),
            tuple(sorted(arc.candidates, key=lambda candidate: -candidate.probability)),
            *(tags.upos, tags.xpos, tags.feats),
            self.model.lemmas(word.form, Tags(filled.upos, filled.xpos, filled.feats)),
            tuple(self._analyses(word.form, tags)),
        )

    def _analyses(self, form: str, guess: TagGuess) -> Iterator[Analysis]:
        for found, chance in guess.ranking[:_ANALYSES]:
            if probability := round(chance, DECIMALS):
                tags = _merged(_NO_TAGS, found)
                lemmas = self.model.lemmas(form, tags)
                yield Analysis(lemmas[0][0] if lemmas else BLANK, *tags, probability)


def _all_revealed(example: Example) -> Example:
    return replace(example, revealed=np.ones((len(example), len(TARGET_COLUMNS)), dtype=bool))


def _merged(given: Tags, found: Tags) -> Tags:
    return Tags(
        given.upos or found.upos or BLANK,
        given.xpos or found.xpos or BLANK,
        given.feats or found.feats or BLANK,
    )


def _settled_tags(sentence: Tree) -> Iterator[Tags]:
    """In a sentence that is otherwise whole, even a blank FEATS cell says "none"."""
    whole = all(BLANK not in (word.upos, word.head, word.deprel) for word in sentence.words)
    for tags in given_tags(sentence):
        yield tags._replace(feats=tags.feats or BLANK) if whole else tags
