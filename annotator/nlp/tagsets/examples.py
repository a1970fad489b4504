"""The words of a parallel text that can teach, encoded once for every training on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from annotator.nlp.classifiers.features import FeatureIndex
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress
from annotator.nlp.tagsets.context import Context
from annotator.nlp.tagsets.parallel import ParallelText
from annotator.nlp.tagsets.tagset import Notation, tag_of
from annotator.nlp.treebank.running_text import Mask
from annotator.nlp.treebank.tree import BLANK

MIN_WORDS = 100
MIN_SENTENCES = 10
MAX_TAGS = 10_000
MAX_PARTS = 2000
_MAX_WEIGHTS = 60_000_000  # features × parts; training holds two such arrays
_MAX_FEATURES = 300_000


@dataclass(frozen=True, slots=True)
class Example:
    context: Context
    place: int
    source: str
    target: str
    text: str  # its sentence's hash

    @property
    def form(self) -> str:
        return self.context.words[self.place].form


@dataclass(frozen=True)
class Examples:
    source: Notation
    target: Notation
    words: list[Example]
    index: FeatureIndex
    matrix: csr_array  # a row for each of `words`

    @classmethod
    def of(cls, text: ParallelText, progress: Progress) -> "Examples":
        source_tags = {tag_of(w, text.source) for pair in text.pairs for w in pair.sentence.words}
        target_tags = {tag for pair in text.pairs for tag in pair.targets} - {BLANK}
        source = Notation.of(text.source, source_tags)
        target = Notation.of(text.target, target_tags)
        parts = _count_parts(text, target, target_tags)
        words = tagged_words(text, source)
        _check_enough(text, words)

        def rows() -> Iterator[list[str]]:
            for number, word in enumerate(words):
                if number % 1000 == 0:
                    progress(number / len(words))
                yield word.context.features(word.place)

        limit = min(_MAX_FEATURES, _MAX_WEIGHTS // parts)
        return cls(source, target, words, *FeatureIndex.learn(rows(), limit))

    def only(self, chosen: Mask) -> "Examples":
        words = list(compress(self.words, chosen))
        return replace(self, words=words, matrix=self.matrix[np.flatnonzero(chosen)])

    def targets_by_source(self) -> dict[str, list[str]]:
        """Each source tag's targets, commonest first."""
        targets = defaultdict(list)
        for (source, target), _ in Counter((w.source, w.target) for w in self.words).most_common():
            targets[source].append(target)
        return dict(targets)


def tagged_words(text: ParallelText, source: Notation) -> list[Example]:
    """The words that have both a source tag and a target tag."""
    words = []
    for pair in text.pairs:
        context, text_hash = Context(pair.sentence, source), pair.sentence.text_hash
        for place, target in enumerate(pair.targets):
            tag = context.tag(place)
            if BLANK not in (tag, target):
                words.append(Example(context, place, tag, target, text_hash))
    return words


def _count_parts(text: ParallelText, target: Notation, tags: set[str]) -> int:
    parts = len({part for tag in tags for part in target.scored_parts(tag)})
    if len(tags) > MAX_TAGS or parts > MAX_PARTS:
        raise InputError(
            f"{text.name}: {text.target} has {len(tags):,} different tags, made of {parts:,} "
            f"parts; the limits are {MAX_TAGS:,} and {MAX_PARTS:,}. Does it hold more than tags?"
        )
    return max(parts, 1)


def _check_enough(text: ParallelText, words: list[Example]) -> None:
    sentences = len({word.text for word in words})
    if len(words) < MIN_WORDS or sentences < MIN_SENTENCES:
        raise InputError(
            f"{text.name}: too few examples. {len(words)} words in {sentences} different "
            f"sentences have both {text.source} and {text.target}; training needs at least "
            f"{MIN_WORDS} words in {MIN_SENTENCES} sentences."
        )
