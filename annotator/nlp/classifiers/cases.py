"""A word that a learned tool wants a person to look at."""

from dataclasses import dataclass

from annotator.nlp.treebank.tree import Tree

_REACH = 6


@dataclass(frozen=True)
class Case:
    sentence: int  # its index in a text, or its ID in a project
    place: int  # index into the sentence's words
    verdict: str
    confidence: float


def words_around(sentence: Tree, place: int) -> tuple[str, str, str]:
    """Some text before a word, the word, and some text after it."""
    forms = [word.form for word in sentence.words]
    before = ["…"] * (place > _REACH) + forms[max(place - _REACH, 0) : place]
    after = forms[place + 1 : place + 1 + _REACH] + ["…"] * (place + 1 + _REACH < len(forms))
    return " ".join(before), forms[place], " ".join(after)
