"""How far apart two texts are, and which documents of a source lie nearest a target."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np

from annotator.nlp.treebank.tree import BLANK, Tree

_NGRAM = 4
_SKEW = 0.01
PASSAGE_WORDS = 500
_LONGEST_DOCUMENT = 500  # sentences


def _character_ngrams(sentence: Tree) -> list[str]:
    text = " " + " ".join(word.form for word in sentence.words).lower() + " "
    return [text[i : i + _NGRAM] for i in range(len(text) - _NGRAM + 1)]


def _tags(sentence: Tree) -> list[str]:
    tags = (word.xpos if word.upos == BLANK else word.upos for word in sentence.words)
    return [tag for tag in tags if tag != BLANK]


EVENTS: dict[str, Callable[[Tree], list[str]]] = {
    "words": lambda sentence: [word.form.lower() for word in sentence.words],
    "characters": _character_ngrams,
    "tags": _tags,
    "relations": lambda sentence: [w.deprel for w in sentence.words if w.deprel != BLANK],
}
MEASURES = {
    "js": "Jensen-Shannon",
    "kl": "KL",
    "cosine": "Cosine",
    "euclidean": "Euclidean",
    "variational": "Variational",
}


class Distribution:
    def __init__(self, sentences: Iterable[Tree], events: str) -> None:
        counts = Counter(event for sentence in sentences for event in EVENTS[events](sentence))
        total = counts.total()
        self.shares = {event: count / total for event, count in counts.items()}
        self.squares = sum(share * share for share in self.shares.values())


def distances(text: Distribution, target: Distribution) -> dict[str, float]:
    """Each of MEASURES, 0 for equal distributions; nothing if either has no events.

    The target's events that the text lacks are summed in closed form, so the cost does not grow
    with the target's vocabulary.
    """
    if not text.shares or not target.shares:
        return {}
    p = np.array(list(text.shares.values()))
    q = np.array([target.shares.get(event, 0.0) for event in text.shares])
    rest, middle, shared = 1 - q.sum(), (p + q) / 2, q > 0
    found = {
        "js": (p @ np.log2(p / middle) + q[shared] @ np.log2((q / middle)[shared]) + rest) / 2,
        "kl": p @ np.log2(p / ((1 - _SKEW) * q + _SKEW * p)),
        "cosine": 1 - p @ q / np.sqrt(text.squares * target.squares),
        "euclidean": np.sqrt(max(0, text.squares + target.squares - 2 * p @ q)),
        "variational": abs(p - q).sum() + rest,
    }
    return {measure: max(0.0, float(value)) for measure, value in found.items()}


@dataclass(frozen=True)
class Document:
    name: str
    sentences: range
    distances: dict[str, float]


def nearest_documents(
    source: Sequence[Tree],
    target: Sequence[Tree],
    events: str = "words",
    measure: str = "js",
) -> list[Document]:
    """The source's documents, nearest the target first.

    A longer text looks nearer for its length alone, so a document gets the mean of its passages.
    """
    goal = Distribution(target, events)
    documents = []
    for name, span in _documents(source):
        passages = (Distribution((source[i] for i in p), events) for p in _passages(source, span))
        found = [each for passage in passages if (each := distances(passage, goal))]
        means = {key: fmean(each[key] for each in found) for key in MEASURES} if found else {}
        documents.append(Document(name, span, means))
    return sorted(documents, key=lambda document: document.distances.get(measure, np.inf))


def select_nearest(source: Sequence[Tree], ranked: Sequence[Document], share: float) -> list[Tree]:
    """The first ranked documents that hold this share of the words, in the source's order."""
    wanted = share * sum(len(sentence.words) for sentence in source)
    chosen: list[int] = []
    for document in ranked:
        if wanted > 0:
            chosen += document.sentences
            wanted -= sum(len(source[i].words) for i in document.sentences)
    return [source[i] for i in sorted(chosen)]


def _documents(sentences: Sequence[Tree]) -> Iterable[tuple[str, range]]:
    """By `# newdoc`. Unmarked text, and any very long document, is cut into passages."""
    marks = {
        index: name
        for index, sentence in enumerate(sentences)
        if (name := sentence.new_document) is not None
    }
    starts = sorted({0, *marks})
    for start, end in zip(starts, [*starts[1:], len(sentences)], strict=True):
        whole = start in marks and len(marks) > 1 and end - start <= _LONGEST_DOCUMENT
        for span in [range(start, end)] if whole else _passages(sentences, range(start, end)):
            numbers = f"sentences {span.start + 1}–{span.stop}"
            yield f"{marks[start]}, {numbers}" if whole and marks[start] else numbers, span


def _passages(sentences: Sequence[Tree], span: range) -> list[range]:
    """Runs of whole sentences, of nearly equal length."""
    ends = np.cumsum([len(sentences[index].words) for index in span])
    if not len(ends):
        return []
    count = max(1, round(ends[-1] / PASSAGE_WORDS))
    cuts = np.searchsorted(ends, np.linspace(0, ends[-1], count + 1), side="right")
    return [span[first:last] for first, last in pairwise(sorted(set(cuts.tolist())))]
