"""Keeps comment threads and tools' cases with their words when those get other numbers."""

from collections.abc import Callable
from typing import Any

from annotator.corpora.models import Sentence
from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.tree import Tree

Place = Callable[[int], tuple[Sentence, int]]


def move_word_notes(
    sentence: Sentence, before: Tree, after: Tree, place: Place | None = None
) -> None:
    """Move what names a word of `before` to the word that continues it in `after`.

    For a split or a merge, `place` gives the sentence and the number that a word of `after` gets.
    A note whose word is gone, or was never saved, goes where the first word goes.
    """
    notes: list[Any] = [*sentence.threads.all(), *sentence.tool_cases.all()]
    if not notes:
        return
    sources = counterparts(before, after)
    heirs = {(sources[w.id].id, sources[w.id].form): w for w in after.words if w.id in sources}
    heirs |= {(word.id, word.form): heirs.get((word.id, word.form), word) for word in after.words}
    for note in notes:
        word = heirs.get((str(note.word), note.form))
        number = int(word.id) if word else 1
        note.sentence, number = place(number) if place else (sentence, number)
        if word:
            note.word = number
        note.save(update_fields=["sentence", "word"])
