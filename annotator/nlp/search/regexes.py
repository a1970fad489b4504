"""Users' regular expressions. They run on RE2, whose time is linear in the text."""

import re
import unicodedata
from collections.abc import Iterable

import re2

from annotator.nlp.errors import InputError
from annotator.nlp.spelling import lower_case, standard_spelling, word_key

_PIECE = re.compile(
    r"\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\[0-7]{3}|\\."  # an escape
    r"|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]"  # a class
    r"|\(\?(?:P?<\w+>|[a-zA-Z-]*[:)])|\{\d+(?:,\d*)?\}|.",  # a group's start, a count, a character
    re.DOTALL,
)
_MATCHES_NO_CHARACTER = re.compile(r"\(.*|\{\d.*|[)|*+?^$]|\\[bBAz]", re.DOTALL)
_OCAML_PIECE = re.compile(r"\\.|\[\^?\]?[^\]]*\]|[*+?]+|.", re.DOTALL)
_OCAML_OPERATORS = {r"\|": "|", r"\(": "(", r"\)": ")", r"\b": r"\b"}
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_LETTERS = r"\pL\pM\pN_"  # RE2's own \w is ASCII only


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
        pieces = _PIECE.findall(standard)
        self._is_padded = r"\b" in pieces or r"\B" in pieces
        pieces = [_with_all_letters(piece) for piece in pieces]
        try:
            self._compiled = re2.compile("".join(pieces), options)
            if self._is_padded:
                self._compiled = re2.compile("".join(map(_with_padding, pieces)), options)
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
        texts = map(_padded, spellings) if self._is_padded else spellings
        return any(self._compiled.fullmatch(each.encode()) for each in texts)


def escaped(text: str) -> str:
    """An expression for exactly this text, which can stand between two slashes."""
    return re.sub(r"[\\/.^$*+?()\[\]{}|]", r"\\\g<0>", text)


def from_ocaml(expression: str) -> str:
    r"""Translates `re"…"`, which follows OCaml's Str.

    There `\|`, `\(` and `\)` are the operators, and `|`, `(`, `)` and `{` are plain characters.
    `\b` is the only class: `\w` is the letter w, and within brackets `\` is a backslash.
    """
    pieces: list[str] = []
    for piece in _OCAML_PIECE.findall(expression):
        if piece in _OCAML_OPERATORS:
            pieces.append(_OCAML_OPERATORS[piece])
        elif piece[0] == "\\" and len(piece) == 2:
            pieces.append(piece if piece[1] in "123456789" else escaped(piece[1]))
        elif piece[0] == "[" and len(piece) > 1:
            pieces.append("[" + piece[1:].replace("\\", "\\\\").replace("[", "\\["))
        elif piece[0] in "*+?":
            is_first = not pieces or pieces[-1] in ("(", "|")  # then it has nothing to repeat
            plain, repeats = (piece[0], piece[1:]) if is_first else ("", piece)
            pieces.append(escaped(plain) + (repeats[:1] if len(set(repeats)) < 2 else "*"))
        else:
            pieces.append(piece if piece in ".^$[" else escaped(piece))
    return "".join(pieces)


def _with_all_letters(piece: str) -> str:
    if piece.startswith("["):
        return _ESCAPE.sub(lambda found: _LETTERS if found[0] == r"\w" else found[0], piece)
    return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]"}.get(piece, piece)


def _padded(text: str) -> str:
    r"""RE2's `\b` knows ASCII letters only. So `ż!` is matched as `_ż_ ! `.

    Each character stands between two ASCII characters that are part of a word if it is.
    """
    pads = ("_" if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "".join(pad + character + pad for pad, character in zip(pads, text, strict=True))


def _with_padding(piece: str) -> str:
    return piece if _MATCHES_NO_CHARACTER.fullmatch(piece) else f"(?:[_ ]{piece}[_ ])"
