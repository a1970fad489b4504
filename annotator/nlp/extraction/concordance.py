"""A place in a text, shown with what stands on either side of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from annotator.nlp.extraction.text import Text

_CONTEXT_TOKENS = 12


@dataclass(frozen=True)
class Piece:
    text: str
    marked: bool


def pieces(text: Text, marked: Iterable[int]) -> list[Piece]:
    """A concordance line: the marked tokens, the tokens between them, and some context."""
    chosen = set(marked)
    sentence = text.tokens_in(text.sentence_of_token[min(chosen)])
    first = max(sentence.start, min(chosen) - _CONTEXT_TOKENS)
    end = min(sentence.stop, max(chosen) + 1 + _CONTEXT_TOKENS)
    found = [Piece("… ", False)] if first > sentence.start else []
    for is_marked, run in groupby(range(first, end), chosen.__contains__):
        tokens = list(run)
        spelled = text.spell(tokens[0], tokens[-1] + 1)
        found.append(Piece(spelled.rstrip(" ") if is_marked else spelled, is_marked))
        if is_marked and spelled.endswith(" "):
            found.append(Piece(" ", False))
    return [*found, Piece("…", False)] if end < sentence.stop else found
