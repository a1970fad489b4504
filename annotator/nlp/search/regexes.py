"""Users' regular expressions. They run on RE2, whose time is linear in the text."""

import re
from collections.abc import Iterable

import re2

from annotator.nlp.errors import InputError

_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.", re.DOTALL)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_LETTERS = r"\pL\pM\pN_"  # RE2's own \w is ASCII only
_OCAML_OPERATORS = (r"\|", r"\(", r"\)")
_OCAML_PLAIN = ("|", "(", ")", "{", "}")


class Regex:
    """Matches whole values. It remembers its answers, since indexes share most of their words."""

    def __init__(self, expression: str, *, ignore_case: bool = False) -> None:
        self.expression = expression
        options = re2.Options()
        options.case_sensitive, options.log_errors = not ignore_case, False
        options.never_capture = True
        try:
            self._compiled = re2.compile(_with_all_letters(expression), options)
        except re2.error as error:
            cause = error.args[0].decode(errors="replace")
            raise InputError(
                f"this regular expression cannot be used ({cause}); "
                "look-around and back-references are not supported"
            ) from None
        plain = re.sub(r"\\(\W)", r"\1", expression)
        # In lower case, if all that it asks for is one word in any letter case.
        self.word = plain.lower() if ignore_case and escaped(plain) == expression else None
        self._answers: dict[str, bool] = {}

    @classmethod
    def from_ocaml(cls, expression: str) -> "Regex":
        r"""`re"…"`, where Grew writes `\|`, `\(` and `\)`. Without them it reads like `/…/`."""
        pieces = _PIECE.findall(expression)
        if any(piece in _OCAML_OPERATORS for piece in pieces):
            swapped = {piece: piece[1] for piece in _OCAML_OPERATORS}
            swapped |= {piece: f"\\{piece}" for piece in _OCAML_PLAIN}
            pieces = [swapped.get(piece, piece) for piece in pieces]
        return cls("".join(pieces))

    def matching(self, values: Iterable[str | None]) -> list[str]:
        if self.word is not None:
            return [value for value in values if value and value.lower() == self.word]
        answers, present = self._answers, [value for value in values if value is not None]
        for value in present:
            if value not in answers:
                answers[value] = self._compiled.fullmatch(value.encode()) is not None
        return [value for value in present if answers[value]]


def escaped(text: str) -> str:
    """An expression for exactly this text, which can stand between two slashes."""
    return re.sub(r"[\\/.^$*+?()\[\]{}|]", r"\\\g<0>", text)


def _with_all_letters(expression: str) -> str:
    def translated(piece: str) -> str:
        if piece.startswith("["):
            return _ESCAPE.sub(lambda found: _LETTERS if found[0] == r"\w" else found[0], piece)
        return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]"}.get(piece, piece)

    return "".join(map(translated, _PIECE.findall(expression)))
