"""A trained detector of zero subjects: train it, save it, load it, mark verbs with it."""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from annotator.nlp.classifiers.linear import LinearClassifier
from annotator.nlp.classifiers.rules import Rule, learn_rules
from annotator.nlp.classifiers.storage import opened_tool, write_settings
from annotator.nlp.model_folder import replacing
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.clauses import Clauses
from annotator.nlp.zerosubjects.fitting import fit, zero_chances
from annotator.nlp.zerosubjects.modes import THRESHOLDS
from annotator.nlp.zerosubjects.pronouns import Pronouns
from annotator.nlp.zerosubjects.questions import Questions, options_for
from annotator.nlp.zerosubjects.verbs import VerbClasses, overruling, with_mark

FORMAT = 1
ZERO, EXPRESSED = "zero", "expressed"
_TOOL = "zerosubj"


@dataclass(frozen=True, eq=False)
class Detector:
    classes: VerbClasses
    impersonal: tuple[str, ...]
    options: LinearClassifier  # with one label: it scores each option of a verb
    rules: list[Rule]
    pronouns: Pronouns
    zero_share: float  # of the training verbs

    @classmethod
    def train(cls, questions: Questions, progress: Progress) -> "Detector":
        weights = csr_array(fit(questions, progress).astype(np.float32)[:, None])
        options = LinearClassifier(["option"], questions.index, weights, np.zeros(1, np.float32))
        answers = [ZERO if verb.is_zero else EXPRESSED for verb in questions.verbs]
        numbers = sorted({verb.sentence for verb in questions.verbs})
        return cls(
            questions.classes,
            questions.impersonal,
            options,
            learn_rules(questions.statements, answers, most=40, worth=3),
            Pronouns.learn(questions.text.sentences[number] for number in numbers),
            answers.count(ZERO) / len(answers),
        )

    @classmethod
    def load(cls, folder: Path) -> "Detector":
        with opened_tool(folder, _TOOL, FORMAT) as (files, stored):
            return cls(
                VerbClasses(tuple(stored["classes"])),
                tuple(stored["impersonal"]),
                LinearClassifier.load(files, "options"),
                [Rule.from_json(rule) for rule in stored["rules"]],
                Pronouns(**stored["pronouns"]),
                stored["zero_share"],
            )

    def save(self, folder: Path) -> None:
        settings = {
            "classes": self.classes.names,
            "impersonal": self.impersonal,
            "rules": self.rules,
            "pronouns": asdict(self.pronouns),
            "zero_share": self.zero_share,
        }
        with replacing(folder) as files:
            write_settings(files, _TOOL, FORMAT, settings)
            self.options.save(files, "options")

    def clauses(self, sentence: Tree) -> Clauses:
        return Clauses(sentence, self.classes, self._impersonal)

    def judge(self, sentence: Tree) -> dict[int, float]:
        """Each finite verb's chance of a zero subject, by its place among the words."""
        clauses = self.clauses(sentence)
        if not clauses.verbs:
            return {}
        asked = [options_for(clauses, verb)[1] for verb in clauses.verbs]
        matrix = self.options.index.matrix(chain.from_iterable(asked))
        chances = zero_chances(matrix @ self.weights, np.array([*map(len, asked)]))
        return dict(zip(clauses.verbs, chances.tolist(), strict=True))

    @cached_property
    def _impersonal(self) -> frozenset[str]:
        return frozenset(self.impersonal)

    @cached_property
    def weights(self) -> np.ndarray:
        return self.options.weights.toarray()[:, 0].astype(np.float64)


def marked(sentence: Tree, chances: dict[int, float], mode: str) -> Tree:
    """Writes each finite verb's answer into MISC, except where a person has set it."""
    words = [
        with_mark(word, chances[place] > THRESHOLDS[mode])
        for place, word in enumerate(sentence.words)
        if place in chances and overruling(word) is None
    ]
    return sentence.with_words(words)
