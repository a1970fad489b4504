"""A corpus's linguistic profile: the measures in which one domain differs from another."""

from collections.abc import Container, Sequence
from statistics import fmean

import numpy as np

from annotator.nlp.accuracy.cells import parts_of_speech
from annotator.nlp.accuracy.domains.chains import find_chains, prepositions_are_heads
from annotator.nlp.accuracy.domains.word_classes import CONTENT, Tagset, recognise_tagset
from annotator.nlp.accuracy.tree_shape import tree_shape
from annotator.nlp.tables.table import Cell, Evidence, count, grouped, percent
from annotator.nlp.treebank.running_text import NO_HEAD, Indices, Mask, RunningText
from annotator.nlp.treebank.scoring import is_punctuation, mask
from annotator.nlp.treebank.tree import BLANK, split_items

SAMPLE_WORDS = 1000
_DEEPEST_CHAIN = 5
_UNKNOWN = Cell(None)


class Profile:
    """Measures that need trees or word classes are None for a corpus that lacks them."""

    def __init__(self, text: RunningText, tagset: Tagset | None = None) -> None:
        self.text = text
        self.shape = tree_shape(text)
        self.tags = parts_of_speech(text)
        self.is_word = ~mask(
            is_punctuation(word, "ud") or is_punctuation(word, "conllx") for word in text.words
        )
        self.forms = [word.form.lower() for word in text.words]
        self.words = np.flatnonzero(self.is_word)
        self.tagged = np.flatnonzero(self.is_word & mask(tag != BLANK for tag in self.tags))
        self.tagset = tagset or recognise_tagset(self.tags[i] for i in self.tagged)
        self.classes = [self.tagset.class_of(tag) if self.tagset else "" for tag in self.tags]
        self.chains = find_chains(text, self.classes, self.shape)
        headless = np.bincount(text.sentence_of, text.heads == NO_HEAD, len(text.sentences))
        self.in_tree: Mask = headless[text.sentence_of] == 0

    def measures(self, sample_words: int, known: Container[str] | None) -> dict[str, Cell]:
        text, shape = self.text, self.shape
        everything = np.arange(len(text.words))
        arcs = np.flatnonzero(self.in_tree & (shape.link_length > 0))
        links = arcs[self.is_word[arcs]]
        letters = np.array([len(word.form) for word in text.words])
        starts = np.array([chain.start for chain in self.chains], dtype=np.int64)
        return {
            "sentences": count(text, text.first_words),
            "words": count(text, everything),
            "sentence_length": self._mean(text.lengths, everything),
            "word_length": self._mean(letters[self.words], self.words),
            "type_token_ratio": self._type_token_ratio(sample_words),
            "lexical_density": self._lexical_density(),
            "unknown_words": self._unknown_words(known),
            "link_length": self._mean(shape.link_length[links], links),
            "longest_link": self._mean_of_largest(shape.link_length, links),
            "tree_depth": self._mean_of_largest(shape.depth, np.flatnonzero(self.in_tree)),
            "chain_depth": self._mean(np.array([chain.depth for chain in self.chains]), starts),
            "dependents_per_verb": self._dependents_per_verb(),
            "non_projective_arcs": self._share(arcs[shape.non_projective[arcs]], len(arcs)),
            "non_projective_sentences": self._non_projective_sentences(),
        }

    def distributions(self) -> dict[str, dict[str, Cell]]:
        """For each kind of label, the percentage that each of its values has."""
        relations = self.text.column("deprel")
        persons = [
            _person(word.feats) if name == "verb" or word.upos == "AUX" else BLANK
            for word, name in zip(self.text.words, self.classes, strict=True)
        ]
        chain_depths = [BLANK] * len(relations)
        for start, depth in self.chains:
            chain_depths[start] = (
                f"{_DEEPEST_CHAIN} or more" if depth >= _DEEPEST_CHAIN else str(depth)
            )
        return {
            "parts_of_speech": self._distribution(self.tags),
            "relations": self._distribution(relations),
            "person": dict(sorted(self._distribution(persons).items())),
            "chain_depths": dict(sorted(self._distribution(chain_depths).items())),
        }

    @property
    def reading(self) -> str:
        """How the annotation was understood, for a reader to check."""
        if self.tagset is None:
            return "tagset not recognised"
        role = "heads" if prepositions_are_heads(self.classes, self.shape) else "dependents"
        return f"{self.tagset.name} tags, prepositions as {role}"

    def _distribution(self, labels: Sequence[str]) -> dict[str, Cell]:
        labelled = np.flatnonzero(mask(label != BLANK for label in labels))
        groups = grouped(labels, labelled)
        return {label: self._share(words, len(labelled)) for label, words in groups.items()}

    def _share(self, words: Indices, whole: int) -> Cell:
        return Cell(percent(len(words), whole), evidence=Evidence(self.text, words))

    def _mean(self, values: Indices, words: Indices) -> Cell:
        if not len(values):
            return _UNKNOWN
        return Cell(round(float(values.mean()), 2), evidence=Evidence(self.text, words))

    def _mean_of_largest(self, values: Indices, words: Indices) -> Cell:
        """The mean, over the sentences of these words, of each one's largest value."""
        sentences = self.text.sentence_of[words]
        largest = np.zeros(len(self.text.sentences), dtype=np.int64)
        np.maximum.at(largest, sentences, values[words])
        return self._mean(largest[np.unique(sentences)], words[values[words] == largest[sentences]])

    def _type_token_ratio(self, size: int) -> Cell:
        forms = [self.forms[i] for i in self.words]
        if not 0 < size <= len(forms):
            return _UNKNOWN
        types = [len(set(forms[i : i + size])) for i in range(0, len(forms) - size + 1, size)]
        return Cell(percent(fmean(types), size), evidence=Evidence(self.text, self.words))

    def _lexical_density(self) -> Cell:
        content = self.tagged[mask(self.classes[i] in CONTENT for i in self.tagged)]
        return self._share(content, len(self.tagged)) if self.tagset else _UNKNOWN

    def _unknown_words(self, known: Container[str] | None) -> Cell:
        if known is None:
            return _UNKNOWN
        new = self.words[mask(self.forms[i] not in known for i in self.words)]
        return self._share(new, len(self.words))

    def _dependents_per_verb(self) -> Cell:
        verbs = np.flatnonzero(self.in_tree & mask(name == "verb" for name in self.classes))
        heads = self.text.heads[self.words]
        return self._mean(np.bincount(heads[heads >= 0], minlength=len(self.forms))[verbs], verbs)

    def _non_projective_sentences(self) -> Cell:
        words = np.flatnonzero(self.in_tree & self.shape.non_projective)
        owners = self.text.sentence_of
        share = percent(len(np.unique(owners[words])), len(np.unique(owners[self.in_tree])))
        return Cell(share, evidence=Evidence(self.text, words))


def _person(features: str) -> str:
    for feature in split_items(features):
        name, _, value = feature.partition("=")
        if name.lower() in ("person", "per"):
            return value
    return BLANK
