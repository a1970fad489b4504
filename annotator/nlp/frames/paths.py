"""What suggestions go by: a trigger's context, and the path from it to each word nearby."""

from collections.abc import Iterator
from typing import NamedTuple

from annotator.nlp.treebank.tree import BLANK, Token, Tree, is_punctuation, split_items

_MOST_UP, _MOST_DOWN, _LONGEST = 2, 2, 3
_MINOR_TAGS = ("PART", "ADV", "ADP", "DET", "PRON", "SCONJ")
_MARKERS = ("case", "mark")
_TELLING_FEATURES = ("Case=", "VerbForm=", "Voice=", "Mood=", "Polarity=", "PronType=", "Person=")


class Candidate(NamedTuple):
    word: int
    path: str


def lemma_of(word: Token) -> str:
    return (word.form if word.lemma == BLANK else word.lemma).lower()


class Surroundings:
    def __init__(self, sentence: Tree) -> None:
        self._words = dict(enumerate(sentence.words, start=1))
        self._children = sentence.children

    def anchor(self, trigger: tuple[int, ...]) -> int:
        """The main word of a trigger of several words: `può` in `non può`."""

        def rank(word: int) -> tuple[bool, bool]:
            return self._words[word].head_id in trigger, self._words[word].upos in _MINOR_TAGS

        return min(trigger, key=rank)

    def lemma(self, word: int) -> str:
        return lemma_of(self._words[word])

    def context(self, anchor: int) -> list[str]:
        """The features of a trigger's context, each alone and each combined with the lemma."""
        word = self._words[anchor]
        facts = [f"form={word.form.lower()}", f"relation={word.deprel}", *self._kind(anchor)]
        neighbours = [("below", each) for each in self._children(anchor)]
        if word.head_id in self._words:
            facts += [f"head={self.lemma(word.head_id)}", f"head={self._words[word.head_id].upos}"]
            if word.deprel.startswith(("aux", "cop")):
                neighbours += [("beside", w) for w in self._children(word.head_id) if w != anchor]
        for where, other in neighbours:
            relation = f"{where} {self._words[other].deprel}"
            if not is_punctuation(self._words[other].form):
                facts += [relation, f"{relation} {self.lemma(other)}"]
                facts += [f"{relation} {kind}" for kind in self._kind(other)]
        lemma = self.lemma(anchor)
        return [f"lemma={lemma}", *facts, *(f"{lemma} & {fact}" for fact in facts)]

    def candidates(self, anchor: int) -> Iterator[Candidate]:
        """The words that could be elements: those a few arcs up from the trigger, and then down."""
        seen, top, path = {anchor}, anchor, ""
        for up in range(_MOST_UP + 1):
            level = [Candidate(top, path)]
            for _ in range(min(_MOST_DOWN, _LONGEST - up)):
                level = [
                    Candidate(word, f"{above.path}↓{self._words[word].deprel}")
                    for above in level
                    for word in self._children(above.word)
                    if word not in seen and not is_punctuation(self._words[word].form)
                ]
                seen.update(each.word for each in level)
                yield from level
            head = self._words[top].head_id
            if up == _MOST_UP or head is None or head not in self._words or head in seen:
                return
            top, path = head, f"{path}↑{self._words[top].deprel}"
            seen.add(top)
            yield Candidate(top, path)

    def relation(self, anchor: int, frame: str, candidate: Candidate) -> list[str]:
        """The features of a candidate's path from the trigger, alone and with the frame."""
        word, path = candidate
        below = (self._words[each] for each in self._children(word))
        markers = [f"marker={lemma_of(each)}" for each in below if each.deprel in _MARKERS]
        voice = [kind for kind in self._kind(anchor) if kind.startswith(("Voice", "VerbForm"))]
        details = [*self._kind(word), *markers, *(f"trigger {kind}" for kind in voice)]
        details += [f"before={word < anchor}", f"trigger={self.lemma(anchor)}"]
        facts = [path, *(f"{path} {detail}" for detail in details), *markers]
        facts += [f"lemma={self.lemma(word)}", f"shape={path.count('↑')},{path.count('↓')}"]
        return [*facts, *(f"{frame} & {fact}" for fact in facts)]

    def _kind(self, word: int) -> list[str]:
        token = self._words[word]
        return [
            token.upos,
            *(f for f in split_items(token.feats) if f.startswith(_TELLING_FEATURES)),
        ]
