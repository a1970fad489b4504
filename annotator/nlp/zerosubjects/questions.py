"""Finite verbs with their gold answers, encoded once for every training on them.

Each verb poses one question: which of these is its subject? The options are no word at all, each
candidate word, and some word that is not a candidate.
"""

import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby

import numpy as np
from scipy.sparse import csr_array

from annotator.nlp.classifiers.features import FeatureIndex
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.running_text import Indices, Mask, RunningText
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.candidates import candidate_features, candidates
from annotator.nlp.zerosubjects.clauses import Clauses
from annotator.nlp.zerosubjects.verbs import (
    VerbClasses,
    checked_for_tags,
    has_tree,
    is_zero,
    subjects_in_tree,
)
from annotator.nlp.zerosubjects.windows import statements

MIN_OF_EACH = 10  # sentences with a zero subject, and with an expressed one
_MAX_FEATURES = 500_000


@dataclass(frozen=True, slots=True)
class Verb:
    sentence: int  # index into the text's sentences
    place: int  # index into the sentence's words
    is_zero: bool
    text: str  # the sentence's hash


@dataclass(frozen=True)
class Questions:
    text: RunningText
    classes: VerbClasses
    impersonal: tuple[str, ...]
    verbs: list[Verb]
    statements: list[list[str]]  # for each verb
    index: FeatureIndex
    matrix: csr_array  # a row for each option
    sizes: Indices  # the number of each verb's options
    is_right: Mask  # for each option

    @classmethod
    def of(
        cls, text: RunningText, classes: VerbClasses, impersonal: Sequence[str], progress: Progress
    ) -> "Questions":
        verbs = gold_verbs(text, classes)
        _check_enough(text.name, verbs)
        said: list[list[str]] = []
        sizes: list[int] = []
        is_right: list[bool] = []

        def rows() -> Iterator[list[str]]:
            for verb, clauses in _with_clauses(text, verbs, classes, set(impersonal)):
                progress(len(sizes) / len(verbs))
                words, options = options_for(clauses, verb.place)
                said.append([*map(sys.intern, options[0])])
                sizes.append(len(options))
                is_right.extend(_right_options(text.sentences[verb.sentence], verb, words))
                yield from options

        index, matrix = FeatureIndex.learn(rows(), _MAX_FEATURES)
        arrays = (np.array(sizes), np.array(is_right))
        return cls(text, classes, tuple(impersonal), verbs, said, index, matrix, *arrays)

    def only(self, chosen: Mask) -> "Questions":
        options = np.flatnonzero(np.repeat(chosen, self.sizes))
        return replace(
            self,
            verbs=list(compress(self.verbs, chosen)),
            statements=list(compress(self.statements, chosen)),
            matrix=self.matrix[options],
            sizes=self.sizes[chosen],
            is_right=self.is_right[options],
        )


def options_for(clauses: Clauses, verb: int) -> tuple[list[int], list[list[str]]]:
    """The candidate words, and the features of every option. The first option is no subject."""
    words = candidates(clauses, verb)
    options = [candidate_features(clauses, verb, place) for place in words]
    return words, [statements(clauses, verb), *options, ["another word"]]


def gold_verbs(text: RunningText, classes: VerbClasses) -> list[Verb]:
    """The finite verbs for which a tree or a person gives the answer."""
    verbs = []
    for number, sentence in enumerate(checked_for_tags(text.sentences, text.name, classes)):
        text_hash = sentence.text_hash
        for place in classes.places(sentence):
            if (answer := is_zero(sentence, place)) is not None:
                verbs.append(Verb(number, place, answer, text_hash))
    if not verbs:
        raise InputError(
            f"{text.name}: no sentence with a finite verb has a whole tree. The answers come from "
            "HEAD and DEPREL, so fill those columns."
        )
    return verbs


def _with_clauses(
    text: RunningText, verbs: Sequence[Verb], classes: VerbClasses, impersonal: Collection[str]
) -> Iterator[tuple[Verb, Clauses]]:
    for number, same in groupby(verbs, key=lambda verb: verb.sentence):
        clauses = Clauses(text.sentences[number], classes, impersonal)
        yield from ((verb, clauses) for verb in same)


def _right_options(sentence: Tree, verb: Verb, words: Sequence[int]) -> list[bool]:
    if verb.is_zero:
        return [True, *(False for _ in words), False]
    subjects = subjects_in_tree(sentence.words, verb.place) if has_tree(sentence) else []
    if not subjects:  # a person says that there is one, and not where
        return [False, *(True for _ in words), True]
    found = [place in subjects for place in words]
    return [False, *found, not any(found)]


def _check_enough(name: str, verbs: Sequence[Verb]) -> None:
    zero, expressed = (len({v.text for v in verbs if v.is_zero == side}) for side in (True, False))
    if min(zero, expressed) < MIN_OF_EACH:
        raise InputError(
            f"{name}: too few examples. {zero} different sentences have a finite verb without a "
            f"subject, and {expressed} have one with an nsubj or csubj; training needs at least "
            f"{MIN_OF_EACH} of each."
        )
