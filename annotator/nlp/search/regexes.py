"""Users' regular expressions. They run on RE2, whose time is linear in the text."""

import re
from collections.abc import Iterable

import re2

from annotator.nlp.errors import InputError
from annotator.nlp.spelling import lower_case, standard_spelling, word_key

_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.", re.DOTALL)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_LETTERS = r"\pL\pM\pN_"  # RE2's own \w is ASCII only
_OCAML_OPERATORS = (r"\|", r"\(", r"\)")
_OCAML_PLAIN = ("|", "(", ")", "{", "}")


class Regex:
    """Matches whole values. It remembers its answers, since indexes share most of their words."""

    def __init__(self, expression: str, *, ignore_case: bool = False, language: str = "") -> None:
        """Where the language is not known, `I` is the capital of both `i` and Turkish `ı`."""
        self.expression = expression
        self._ignore_case = ignore_case
        self._languages = (language,) if language else ("", "tr")
        standard = standard_spelling(expression)
        if ignore_case:
            capitals = {"İ": "i", "I": lower_case("I", language)}  # RE2 knows neither rule
            standard = "".join(capitals.get(piece, piece) for piece in _PIECE.findall(standard))
        options = re2.Options()
        options.case_sensitive, options.log_errors = not ignore_case, False
        options.never_capture = True
        try:
            self._compiled = re2.compile(_with_all_letters(standard), options)
        except re2.error as error:
            cause = error.args[0].decode(errors="replace")
            raise InputError(
                f"this regular expression cannot be used ({cause}); "
                "look-around and back-references are not supported"
            ) from None
        plain = re.sub(r"\\(\W)", r"\1", expression)
        # Set if all that it asks for is one word in any letter case.
        self.word = plain if ignore_case and escaped(plain) == expression else None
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
        answers, present = self._answers, [value for value in values if value is not None]
        for value in present:
            if value not in answers:
                answers[value] = self._matches(value)
        return [value for value in present if answers[value]]

    def _matches(self, value: str) -> bool:
        if (word := self.word) is not None:
            return any(word_key(value, each) == word_key(word, each) for each in self._languages)
        spellings = {value, standard := standard_spelling(value)}
        if self._ignore_case and ("I" in value or "İ" in standard):
            spellings.update(lower_case(standard, each) for each in self._languages)
        return any(self._compiled.fullmatch(each.encode()) for each in spellings)


def escaped(text: str) -> str:
    """An expression for exactly this text, which can stand between two slashes."""
    return re.sub(r"[\\/.^$*+?()\[\]{}|]", r"\\\g<0>", text)


def _with_all_letters(expression: str) -> str:
    def translated(piece: str) -> str:
        if piece.startswith("["):
            return _ESCAPE.sub(lambda found: _LETTERS if found[0] == r"\w" else found[0], piece)
        return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]"}.get(piece, piece)

    return "".join(map(translated, _PIECE.findall(expression)))
