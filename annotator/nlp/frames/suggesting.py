"""Learns frames from annotated sentences: triggers by lemma and context, elements by their path."""

import io
import json
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.nlp.classifiers.linear import LinearClassifier
from annotator.nlp.frames.extent import tops
from annotator.nlp.frames.layer import Element, Frame, frames_of
from annotator.nlp.frames.paths import Surroundings, lemma_of
from annotator.nlp.treebank.tree import Tree

NOTHING, IN_TRIGGER = "", " trigger"  # labels that no frame or element can have
_LIKELY = 0.3  # a wrong suggestion costs one key to remove, and a missing one several to add
_FREEDOM = 3.0


@dataclass(frozen=True)
class Suggestion:
    frame: Frame
    confidence: float | None  # in the trigger and its frame


@dataclass(frozen=True, eq=False)
class Suggester:
    frames_by_lemma: dict[str, list[str]]
    elements_by_frame: dict[str, list[str]]
    triggers: LinearClassifier
    elements: LinearClassifier
    # For a "lemma frame" that was never a trigger alone, the lemmas that stood in it too.
    partners: dict[str, list[str]]

    @classmethod
    def train(cls, sentences: Sequence[Tree]) -> "Suggester":
        frames_by_lemma: dict[str, set[str]] = defaultdict(set)
        elements_by_frame: dict[str, set[str]] = defaultdict(set)
        partners: dict[str, list[set[str]]] = defaultdict(list)
        rows, labels = [], []
        for sentence in sentences:
            for around, anchor, frame in anchored(sentence):
                frames_by_lemma[around.lemma(anchor)].add(frame.name)
                others = {around.lemma(word) for word in frame.trigger if word != anchor}
                partners[f"{around.lemma(anchor)} {frame.name}"].append(others)
                filled = fillers(sentence, frame, anchor)
                elements_by_frame[frame.name].update(filled.values())
                for candidate in around.candidates(anchor):
                    rows.append(around.relation(anchor, frame.name, candidate))
                    labels.append(filled.get(candidate.word, NOTHING))
        contexts = list(_trigger_examples(sentences, set(frames_by_lemma)))
        return cls(
            {lemma: sorted(names) for lemma, names in frames_by_lemma.items()},
            {frame: sorted(names) for frame, names in elements_by_frame.items()},
            LinearClassifier.train([row for row, _ in contexts], [name for _, name in contexts]),
            LinearClassifier.train(rows, labels, freedom=_FREEDOM),
            {key: sorted(set().union(*seen)) for key, seen in partners.items() if all(seen)},
        )

    def suggest(self, sentence: Tree) -> list[Suggestion]:
        """Suggests frames for the words that are not a trigger yet."""
        around = Surroundings(sentence)
        taken = {word for frame in frames_of(sentence) for word in frame.trigger}
        found = []
        for word in range(1, len(sentence.words) + 1):
            names = self._possible_frames(around, word)
            if names and word not in taken:
                (chances,) = _chances(self.triggers, [around.context(word)], names)
                name = max(chances, key=chances.__getitem__)
                if name != NOTHING:
                    frame = self.filled(sentence, Frame(name, (word,)))
                    taken.update(frame.trigger)
                    found.append(Suggestion(frame, round(chances[name], 2)))
        return found

    def _possible_frames(self, around: Surroundings, word: int) -> list[str]:
        """A frame that only "shall not" has triggered is not possible for "shall" alone."""
        lemma = around.lemma(word)
        names = self.frames_by_lemma.get(lemma, [])
        nearby = {around.lemma(each.word) for each in around.candidates(word)} if names else set()
        needs = ((name, self.partners.get(f"{lemma} {name}")) for name in names)
        return [name for name, needed in needs if not needed or not nearby.isdisjoint(needed)]

    def filled(self, sentence: Tree, frame: Frame) -> Frame:
        """Gives a frame its likeliest elements.

        Each element gets one word, and each word one element.
        """
        around = Surroundings(sentence)
        anchor = around.anchor(frame.trigger)
        candidates = [each for each in around.candidates(anchor) if each.word not in frame.trigger]
        rows = [around.relation(anchor, frame.name, each) for each in candidates]
        chances = _chances(self.elements, rows, self.elements_by_frame.get(frame.name, []))
        options = [
            (chance, name, candidate.word)
            for candidate, by_name in zip(candidates, chances, strict=True)
            for name, chance in by_name.items()
            if name != NOTHING and chance >= _LIKELY
        ]
        chosen: dict[int, str] = {}
        for _, name, word in sorted(options, reverse=True):
            if word not in chosen and (name == IN_TRIGGER or name not in chosen.values()):
                chosen[word] = name
        trigger = sorted([*frame.trigger, *(w for w, name in chosen.items() if name == IN_TRIGGER)])
        elements = (Element(name, (word,)) for word, name in chosen.items() if name != IN_TRIGGER)
        return Frame(
            frame.name, tuple(trigger), tuple(sorted(elements, key=lambda e: e.name)), frame.key
        )

    def to_bytes(self) -> bytes:
        packed = io.BytesIO()
        with (
            tempfile.TemporaryDirectory() as folder,
            zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            self.triggers.save(Path(folder), "triggers")
            self.elements.save(Path(folder), "elements")
            archive.writestr(
                "names.json",
                json.dumps([self.frames_by_lemma, self.elements_by_frame, self.partners]),
            )
            for file in Path(folder).iterdir():
                archive.write(file, file.name)
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Suggester":
        with (
            tempfile.TemporaryDirectory() as folder,
            zipfile.ZipFile(io.BytesIO(packed)) as archive,
        ):
            archive.extractall(folder)
            by_lemma, by_frame, *partners = json.loads(archive.read("names.json"))
            triggers, elements = (
                LinearClassifier.load(Path(folder), n) for n in ("triggers", "elements")
            )
        return cls(by_lemma, by_frame, triggers, elements, dict(*partners))


def anchored(sentence: Tree) -> Iterator[tuple[Surroundings, int, Frame]]:
    around = Surroundings(sentence)
    return ((around, around.anchor(frame.trigger), frame) for frame in frames_of(sentence))


def fillers(sentence: Tree, frame: Frame, anchor: int) -> dict[int, str]:
    """The label of each word that heads an element, or is a further word of the trigger."""
    found = {word: IN_TRIGGER for word in frame.trigger if word != anchor}
    for element in frame.elements:
        found |= dict.fromkeys((*element.heads, *tops(sentence, element.words)), element.name)
    return found


def _trigger_examples(
    sentences: Sequence[Tree], lemmas: set[str]
) -> Iterator[tuple[list[str], str]]:
    """Training examples for triggers.

    Sentences without frames are negative examples, unless there are so many that nobody can have
    checked them for frames yet.
    """
    annotated, bare = [], []
    for sentence in sentences:
        if frames_of(sentence):
            annotated.append(sentence)
        elif not lemmas.isdisjoint(map(lemma_of, sentence.words)):
            bare.append(sentence)
    for sentence in annotated + (bare if len(bare) < len(annotated) else []):
        around = Surroundings(sentence)
        names = {anchor: frame.name for _, anchor, frame in anchored(sentence)}
        for word in range(1, len(sentence.words) + 1):
            if around.lemma(word) in lemmas:
                yield around.context(word), names.get(word, NOTHING)


def _chances(
    classifier: LinearClassifier, rows: list[list[str]], names: list[str]
) -> list[dict[str, float]]:
    """For each row, the probability of each of these labels and of no label, adding up to 1."""
    columns = [n for n, label in enumerate(classifier.labels) if label in (NOTHING, *names)]
    if not (rows and columns):
        return [{NOTHING: 1.0} for _ in rows]
    chances = classifier.probabilities(rows)[:, columns]
    chances /= chances.sum(axis=1, keepdims=True)
    labels = [classifier.labels[column] for column in columns]
    return [dict(zip(labels, row, strict=True)) for row in chances.tolist()]
