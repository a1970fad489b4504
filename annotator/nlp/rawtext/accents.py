"""Puts accents back on their letters, where a PDF draws them as characters of their own.

TeX's older fonts do that: `città` comes out as ``citt`a``, and `í` as `´ı`.
"""

import unicodedata

import regex

_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_MARKS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", _COMBINING, strict=True))
_BEFORE_LETTER = regex.compile(rf"([{''.join(_MARKS)}]) ?([A-Za-zıȷ])")
_AFTER_LETTER = regex.compile(r"([CcSsTt])(¸)|([AaEe])(˛)")
# People also type these for apostrophes and quotation marks: it´s, l´impresa, `this'.
_MAY_BE_TYPED = regex.compile(r"´s\b|´i|(?<!\p{L})`\p{L}{2}|[´`] ")
_ACCENTED = regex.compile(r"[À-ÅÇ-ÖÙ-Ýà-åç-öù-ýĀ-ďĒ-İĹ-ľŃ-őŔ-ž]")


def with_accents_on_letters(text: str) -> str:
    """A text that has more accented letters than loose accents is left as it is."""
    loose = sum(
        _accented(*found.groups()) is not None and not _MAY_BE_TYPED.match(text, found.start())
        for found in _BEFORE_LETTER.finditer(text)
    )
    if loose + len(_AFTER_LETTER.findall(text)) <= len(_ACCENTED.findall(text)):
        return text
    text = _BEFORE_LETTER.sub(lambda found: _accented(*found.groups()) or found[0], text)
    return _AFTER_LETTER.sub(lambda found: _accented(found[0][1], found[0][0]) or found[0], text)


def _accented(accent: str, letter: str) -> str | None:
    is_likely = accent != "¸" or letter in "CcSsTt"
    dotted = {"ı": "i", "ȷ": "j"}.get(letter, letter)
    composed = unicodedata.normalize("NFC", dotted + _MARKS[accent])
    return composed if is_likely and len(composed) == 1 else None
