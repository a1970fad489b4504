"""Scores suggestions by cross-validation, beside the most frequent choices."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from annotator.nlp.classifiers.folds import folds
from annotator.nlp.errors import InputError
from annotator.nlp.frames.layer import Element, Frame, frames_of, without_frames
from annotator.nlp.frames.paths import Surroundings
from annotator.nlp.frames.suggesting import (
    IN_TRIGGER,
    NOTHING,
    Suggester,
    Suggestion,
    anchored,
    fillers,
)
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.tables.table import Cell, Row, Table, percent
from annotator.nlp.treebank.tree import Tree

FEWEST_SENTENCES = 10  # with frames
FRAMES, ELEMENTS, GIVEN = MEASURES = ("Frames", "Elements", "Elements, given the frame")


class MostFrequent:
    """The baseline: each lemma's commonest frame, and each path's commonest element in it."""

    def __init__(self, sentences: Sequence[Tree]) -> None:
        self._frames: dict[str, Counter[str]] = defaultdict(Counter)
        self._labels: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for around, anchor, frame in anchored(sentence):
                self._frames[around.lemma(anchor)][frame.name] += 1
                filled = fillers(sentence, frame, anchor)
                for word, path in around.candidates(anchor):
                    self._labels[frame.name, path][filled.get(word, NOTHING)] += 1

    def suggest(self, sentence: Tree) -> list[Suggestion]:
        around = Surroundings(sentence)
        seen = ((n, self._frames.get(around.lemma(n))) for n in range(1, len(sentence.words) + 1))
        frames = (Frame(names.most_common(1)[0][0], (word,)) for word, names in seen if names)
        return [Suggestion(self.filled(sentence, frame), None) for frame in frames]

    def filled(self, sentence: Tree, frame: Frame) -> Frame:
        around, elements = Surroundings(sentence), []
        for word, path in around.candidates(around.anchor(frame.trigger)):
            for name, _ in self._labels[frame.name, path].most_common(1):
                if name not in (NOTHING, IN_TRIGGER):
                    elements.append(Element(name, (word,)))
        return Frame(frame.name, frame.trigger, tuple(elements))


def cross_validate(
    sentences: Sequence[Tree], count: int = 5, seed: int = 0, progress: Progress = no_progress
) -> Table:
    """Scores the suggester and the baseline. Copies of a text stay in the same fold."""
    if len({each.text_hash for each in sentences if frames_of(each)}) < max(
        FEWEST_SENTENCES, count
    ):
        raise InputError(
            f"Scoring needs at least {max(FEWEST_SENTENCES, count)} sentences with frames."
        )
    fold_of = folds([sentence.text_hash for sentence in sentences], count, seed).tolist()
    learned, baseline = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for fold in range(count):
        training = [each for each, own in zip(sentences, fold_of, strict=True) if own != fold]
        suggester, commonest = Suggester.train(training), MostFrequent(training)
        for sentence in (each for each, own in zip(sentences, fold_of, strict=True) if own == fold):
            learned.update(_tally(suggester, sentence))
            baseline.update(_tally(commonest, sentence))
        progress((fold + 1) / count)
    return _table(learned, baseline, count)


def _tally(model: Suggester | MostFrequent, sentence: Tree) -> dict[tuple[str, str], int]:
    gold, bare = frames_of(sentence), without_frames(sentence)
    suggested = [each.frame for each in model.suggest(bare)]
    given = [model.filled(bare, Frame(frame.name, frame.trigger)) for frame in gold]
    gold_frames, gold_elements = _items(bare, gold)
    frames, elements = _items(bare, suggested)
    compared = {
        FRAMES: (gold_frames, frames),
        ELEMENTS: (gold_elements, elements),
        GIVEN: (gold_elements, _items(bare, given)[1]),
    }
    return {
        (measure, kind): len(items)
        for measure, (wanted, found) in compared.items()
        for kind, items in {"wanted": wanted, "found": found, "right": wanted & found}.items()
    }


def _items(sentence: Tree, frames: list[Frame]) -> tuple[set[object], set[object]]:
    around, triggers, elements = Surroundings(sentence), set[object](), set[object]()
    for frame in frames:
        anchor = around.anchor(frame.trigger)
        triggers.add((anchor, frame.name))
        filled = fillers(sentence, frame, anchor).items()
        elements |= {(anchor, frame.name, *each) for each in filled if each[1] != IN_TRIGGER}
    return triggers, elements


def _table(
    learned: Counter[tuple[str, str]], baseline: Counter[tuple[str, str]], count: int
) -> Table:
    def f1(tally: Counter[tuple[str, str]], measure: str) -> float | None:
        return percent(
            2 * tally[measure, "right"], tally[measure, "found"] + tally[measure, "wanted"]
        )

    rows = []
    for measure in MEASURES:
        right, found, wanted = (learned[measure, kind] for kind in ("right", "found", "wanted"))
        values = [wanted, percent(right, found), percent(right, wanted), f1(learned, measure)]
        rows.append(Row(measure, [Cell(value) for value in (*values, f1(baseline, measure))]))
    note = (
        f"By {count}-fold cross-validation. A frame is right if its trigger and name are; an "
        "element also needs its name and head word. The baseline takes a lemma's commonest frame, "
        "and the commonest element for a path."
    )
    columns = ["Annotated", "Precision", "Recall", "F1", "Baseline F1"]
    return Table(
        "suggestions", "Suggestions", note, "Measure", columns, rows, decimals=1, closed=columns
    )
