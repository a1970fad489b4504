"""Lines up several people's words, so that each word of the text has a value from each of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from annotator.nlp.teams.coefficients import MISSING
from annotator.nlp.treebank.alignment import UNALIGNED, align
from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.running_text import NO_HEAD, ROOT, Indices, RunningText
from annotator.nlp.treebank.scoring import Scheme, is_punctuation, mask
from annotator.nlp.treebank.tree import BLANK, Tree, split_items

MEASURES = {
    "UPOS": "same part of speech",
    "XPOS": "same tag of the treebank's own",
    "UFeats": "same features",
    "Lemmas": "same lemma",
    "UAS": "same head",
    "LA": "same relation",
    "LAS": "same head and relation",
}


@dataclass(frozen=True)
class Passage:
    """One stretch of text by annotator: a sentence, or several where they divide it differently."""

    versions: Mapping[str, Sequence[Tree]]
    date: str = ""


class Ratings:
    """`words` has a row per item and a column per annotator: an index into `text`, or MISSING."""

    def __init__(self, passages: Sequence[Passage], scheme: Scheme, punctuation: bool) -> None:
        self.passages, self.scheme = passages, scheme
        self.annotators = list(dict.fromkeys(name for each in passages for name in each.versions))
        owned = [
            (number, name, sentence)
            for number, passage in enumerate(passages)
            for name, sentences in passage.versions.items()
            for sentence in sentences
        ]
        self.text = RunningText([sentence for _, _, sentence in owned], "annotations")
        self.owners = [(number, name) for number, name, _ in owned]  # of each sentence
        self.words, self.passage_of = self._line_up()
        self._item_of = np.zeros(len(self.text.words), dtype=np.int64)
        self._item_of[self.words[self.words != MISSING]] = np.nonzero(self.words != MISSING)[0]
        if not punctuation:
            marks = mask(is_punctuation(word, scheme) for word in self.text.words)
            kept = ~(marks[self.words] | (self.words == MISSING)).all(axis=1)
            self.words, self.passage_of = self.words[kept], self.passage_of[kept]

    def codes(self, measure: str) -> Indices:
        """Shaped like `words`. Equal values have equal codes, and a blank is MISSING."""
        return np.where(self.words == MISSING, MISSING, self._codes[measure][self.words])

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The columns of the annotators who share a word."""
        present = self.words != MISSING
        columns = combinations(range(len(self.annotators)), 2)
        return [pair for pair in columns if present[:, pair].all(axis=1).any()]

    @cached_property
    def first_words(self) -> Indices:
        """For each item, the word of the first annotator of its passage who has it."""
        return np.where(self.words == MISSING, len(self.text.words), self.words).min(axis=1)

    @cached_property
    def takes_part(self) -> Indices:
        """Shaped like `words`: 1 where the annotator did the item's passage."""
        names = self.annotators
        by_passage = [[name in passage.versions for name in names] for passage in self.passages]
        return np.array(by_passage, dtype=np.int64)[self.passage_of]

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """For each measure, every word's value."""
        text = self.text
        relations = text.column("deprel")
        if self.scheme == "ud":
            relations = [relation.partition(":")[0] for relation in relations]
        heads = self._heads()
        features = ["|".join(sorted(split_items(cell))) for cell in text.column("feats")]
        return {
            "UPOS": text.column("upos"),
            "XPOS": text.column("xpos"),
            # To have no features is a decision too, unless nobody gave any.
            "UFeats": features if any(features) else [BLANK] * len(features),
            "Lemmas": text.column("lemma"),
            "UAS": heads,
            "LA": relations,
            "LAS": [
                BLANK if BLANK in arc else " ".join(arc)
                for arc in zip(heads, relations, strict=True)
            ],
        }

    def _heads(self) -> list[str]:
        """As distances, since a head's ID means nothing outside its sentence and tokenisation."""
        heads = self.text.heads
        distances = self._item_of[heads.clip(0)] - self._item_of
        special = {ROOT: "root", NO_HEAD: BLANK}
        pairs = zip(heads.tolist(), distances.tolist(), strict=True)
        return [special.get(head) or str(distance) for head, distance in pairs]

    @cached_property
    def _codes(self) -> dict[str, Indices]:
        coded = {}
        for measure, values in self.values.items():
            numbers = {value: code for code, value in enumerate(dict.fromkeys(values))}
            numbers[BLANK] = MISSING
            coded[measure] = np.array([numbers[value] for value in values], dtype=np.int64)
        return coded

    def _line_up(self) -> tuple[Indices, Indices]:
        rows, owners, offset = [], [], 0
        for number, passage in enumerate(self.passages):
            texts = [RunningText(sentences, name) for name, sentences in passage.versions.items()]
            items = _items(texts)
            block = np.full((max(each.max() for each in items) + 1, len(self.annotators)), MISSING)
            for text, item in zip(texts, items, strict=True):
                block[item, self.annotators.index(text.name)] = offset + np.arange(len(item))
                offset += len(item)
            rows.append(block)
            owners.append(np.full(len(block), number))
        return np.vstack(rows), np.concatenate(owners)


def _items(texts: Sequence[RunningText]) -> list[Indices]:
    """For each text, its words' items. A word that no earlier text has is a new item."""
    numbered: list[Indices] = []
    count = 0
    for text in texts:
        items = np.full(len(text.words), MISSING)
        for earlier, theirs in zip(texts, numbered, strict=False):
            if (items == MISSING).any():
                partners = _partners(text, earlier)
                is_free = (items == MISSING) & ~np.isin(theirs[partners.clip(0)], items)
                found = is_free & (partners != UNALIGNED)
                items[found] = theirs[partners[found]]
        new = np.flatnonzero(items == MISSING)
        items[new] = count + np.arange(len(new))
        count += len(new)
        numbered.append(items)
    return numbered


def _partners(ours: RunningText, theirs: RunningText) -> Indices:
    if ours.column("form") == theirs.column("form"):
        return np.arange(len(ours.words))
    if ours.spelling.characters == theirs.spelling.characters:
        return align(ours, theirs)
    return np.fromiter(_by_form(*ours.sentences, *theirs.sentences), dtype=np.int64)


def _by_form(ours: Tree, theirs: Tree) -> Iterator[int]:
    """Where someone respelled a word, positions in the text no longer correspond."""
    sources = counterparts(theirs, ours)
    for word in ours.words:
        source = sources.get(word.id)
        yield int(source.id) - 1 if source and source.form == word.form else UNALIGNED
