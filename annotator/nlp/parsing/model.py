"""Everything that training learns about words and trees."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.nlp.parsing.calibration import Calibration
from annotator.nlp.parsing.examples import Example, feature_matrix, no_targets, target_matrix
from annotator.nlp.parsing.lemmas import Lemmatiser
from annotator.nlp.parsing.network import Network
from annotator.nlp.parsing.vocabulary import Vocabulary
from annotator.nlp.parsing.word_vectors import word_vectors
from annotator.nlp.treebank.sentence import Sentence


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    network: Network
    lemmatiser: Lemmatiser
    calibration: Calibration
    encoder_name: str | None

    def examples(self, sentences: Sequence[Sentence], *, annotated: bool) -> list[Example]:
        vectors = word_vectors(self.encoder_name, sentences) if self.encoder_name else None
        return [
            Example(
                feature_matrix(sentence, self.vocabulary),
                target_matrix(sentence, self.vocabulary) if annotated else no_targets(sentence),
                vectors[index] if vectors else None,
            )
            for index, sentence in enumerate(sentences)
        ]
