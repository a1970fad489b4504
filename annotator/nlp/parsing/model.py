"""Everything that training learns about words and trees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.encoders import find_encoder
from annotator.nlp.parsing.examples import Example, feature_matrix, no_targets, target_matrix
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.network import Network, Shape
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vocabulary import Vocabulary
from annotator.nlp.parsing.word_vectors import word_vectors
from annotator.nlp.treebank.tree import Tree


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    network: Network
    lemmatiser: Lemmatiser
    calibration: Calibration
    encoder_name: str | None

    @classmethod
    def untrained(cls, sentences: Sequence[Tree], encoder_name: str | None) -> "Model":
        """With the sentences' vocabulary and lemmas, and a network that has yet to learn them."""
        vocabulary = Vocabulary().grown(sentences)
        shape = Shape(encoder_width=find_encoder(encoder_name).width if encoder_name else 0)
        network = Network(shape, vocabulary).to(best_device())
        return cls(vocabulary, network, Lemmatiser().grown(sentences), Calibration(), encoder_name)

    def grown(self, sentences: Sequence[Tree]) -> "Model":
        """A copy that has room to learn the sentences."""
        vocabulary = self.vocabulary.grown(sentences)
        network, lemmatiser = self.network.grown(vocabulary), self.lemmatiser.grown(sentences)
        return replace(self, vocabulary=vocabulary, network=network, lemmatiser=lemmatiser)

    def calibrated(self, unseen: Sequence[Example]) -> "Model":
        several_roots = self.vocabulary.several_roots
        calibration = self.calibration.refined(self.network, unseen, several_roots=several_roots)
        return replace(self, calibration=calibration)

    def examples(self, sentences: Sequence[Tree], *, annotated: bool) -> list[Example]:
        vectors = word_vectors(self.encoder_name, sentences) if self.encoder_name else None
        return [
            Example(
                feature_matrix(sentence, self.vocabulary),
                target_matrix(sentence, self.vocabulary) if annotated else no_targets(sentence),
                vectors[index] if vectors else None,
            )
            for index, sentence in enumerate(sentences)
        ]
