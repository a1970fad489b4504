"""The one rule for when two spellings are the same word.

`language` is a project's language code, such as `tr` or `az-Latn`. It matters only for letter
case: in Turkish and some related languages, the capital of `i` is `İ` and that of `ı` is `I`.
"""

import re
import unicodedata

_DOTTED_I_LANGUAGES = frozenset("tr tur az aze azb crh gag ota qtd qti".split())
# A lone ‘ opens a quotation. Within a word it is an apostrophe, typed with the wrong key.
_APOSTROPHE = re.compile(r"[’ʼ＇]|(?<=\w)[‘ʻ´]|[‘ʻ´](?=\w)")
_SOFT_HYPHEN = "\u00ad"


def standard_spelling(text: str) -> str:
    """The text in Unicode's composed form (NFC), with `'` for every apostrophe. Case is kept."""
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFC", text.replace(_SOFT_HYPHEN, "") or text)
    return _APOSTROPHE.sub("'", composed)


def lower_case(text: str, language: str = "") -> str:
    """The text in lower case, as the language writes it: Turkish `IŞIK` gives `ışık`."""
    if not text.isascii():
        # Python would turn İ into an i with a second, combining dot.
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
    if "I" in text and has_dotless_i(language):
        text = text.replace("I", "ı")
    return text.lower()


def word_key(text: str, language: str = "") -> str:
    """What all spellings of a word share, in any letter case: `L’` and `l'` both give `l'`.

    It is for comparing and counting, not for showing: `Straße` gives `strasse`.
    """
    lower = lower_case(standard_spelling(text), language)
    return lower if lower.isascii() else unicodedata.normalize("NFC", lower.casefold())


def has_dotless_i(language: str) -> bool:
    return language.replace("_", "-").partition("-")[0].lower() in _DOTTED_I_LANGUAGES
