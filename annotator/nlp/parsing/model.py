"""Everything that training learns about words and trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import torch

from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.encoders import Encoder
from annotator.nlp.parsing.examples import Example, Numbering
from annotator.nlp.parsing.labels import Tags
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.lexicon import Lexicon
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.proposal import Choices
from annotator.nlp.parsing.tag_table import TagTable
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.transfer import Transfer
from annotator.nlp.parsing.vocabulary import Vocabulary
from annotator.nlp.parsing.word_vectors import word_vectors
from annotator.nlp.treebank.tree import Tree

_LISTED_LEMMA_CHANCE = 0.95


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    network: Network
    lemmatiser: Lemmatiser
    calibration: Calibration
    encoder: Encoder | None
    lexicon: Lexicon = field(default_factory=Lexicon)

    @classmethod
    def untrained(cls, sentences: Sequence[Tree], encoder: Encoder | None) -> "Model":
        """With the sentences' vocabulary and lemmas, and a network that has yet to learn them."""
        vocabulary = Vocabulary().grown(sentences)
        shape = Shape(encoder_width=encoder.width if encoder else 0)
        network = Network(shape, vocabulary).to(best_device())
        return cls(vocabulary, network, Lemmatiser().grown(sentences), Calibration(), encoder)

    @cached_property
    def tag_table(self) -> TagTable:
        return TagTable(self.vocabulary)

    @cached_property
    def numbering(self) -> Numbering:
        return Numbering(self.vocabulary)

    @property
    def has_lemmas(self) -> bool:
        """The starter's lemmas go if the data has trees without any."""
        has_trees = self.vocabulary.trees + self.vocabulary.forests > 0
        return bool(self.lemmatiser.counts or (self.lemmatiser.inherited and not has_trees))

    def grown(self, sentences: Sequence[Tree]) -> "Model":
        """A copy that has room to learn the sentences."""
        model = self.with_vocabulary(self.vocabulary.grown(sentences))
        return replace(model, lemmatiser=self.lemmatiser.grown(sentences))

    def restricted(self, old: Sequence[Tree], new: Sequence[Tree]) -> "Model":
        """A copy that has the words and labels of these sentences, and of no others."""
        model = self.with_vocabulary(self.vocabulary.emptied().grown([*old, *new]))
        lemmatiser = Lemmatiser(inherited=self.lemmatiser.inherited).grown(old).grown(new)
        return replace(model, lemmatiser=lemmatiser)

    def with_vocabulary(self, vocabulary: Vocabulary) -> "Model":
        network = Transfer(self.vocabulary, vocabulary).copy(self.network)
        return replace(self, vocabulary=vocabulary, network=network)

    def calibrated(self, unseen: Sequence[Example]) -> "Model":
        calibration = self.calibration.refined(
            self.network, self.tag_table, unseen, several_roots=self.vocabulary.several_roots
        )
        return replace(self, calibration=calibration)

    def examples(self, sentences: Sequence[Tree], *, annotated: bool) -> list[Example]:
        vectors = word_vectors(self.encoder, sentences) if self.encoder else None
        return [
            self.numbering.example(sentence, vectors[index] if vectors else None, annotated)
            for index, sentence in enumerate(sentences)
        ]

    def standardise_vectors(self, examples: Sequence[Example]) -> None:
        if sample := [example.vectors for example in examples if example.vectors is not None]:
            self.network.standardise_vectors(torch.from_numpy(np.concatenate(sample)).float())

    def lemmas(self, form: str, tags: Tags) -> Choices:
        """The data's own lemma for a word comes first, then the lexicon's, then a guess."""
        if self.lexicon and not self.lemmatiser.has_seen(form, tags.upos):
            listed = self.lexicon.lemmas(form, tags)[:3]
            if listed:
                return tuple((one, round(_LISTED_LEMMA_CHANCE / len(listed), 3)) for one in listed)
        return self.lemmatiser.choices(form, tags.upos, tags.feats) if self.has_lemmas else ()
