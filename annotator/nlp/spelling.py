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
_OTHER_VARIANTS = {"'": "’ʼ＇‘ʻ´", "i": "İ", "s": "ſ", "σ": "ς", "μ": "\u00b5"}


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


def rough_key(text: str) -> str:
    """Equal for any two spellings that are the same word in some language; for indexes."""
    return word_key(text).replace("ı", "i")


def spellings_pattern(text: str, language: str = "") -> str:
    """A regular expression for all spellings of a text, which Python and PostgreSQL read alike.

    Databases differ in what they know of letter case, so the expression lists every variant.
    """
    units = re.findall(r"ss|.", word_key(text, language), re.DOTALL)
    pattern = f"{_SOFT_HYPHEN}?".join(_unit_pattern(unit, language) for unit in units)
    return f"{pattern}(?![\u0300-\u036f])" if units else ""


def _unit_pattern(unit: str, language: str) -> str:
    if unit == "ss":
        return "(?:[sSſ]{2}|[ßẞ])"
    variants = {unit, unit.upper(), unit.title(), *_OTHER_VARIANTS.get(unit, "")}
    if unit != "'":
        variants = {each for each in variants if word_key(each, language) == unit} | {unit}
    variants |= {unicodedata.normalize("NFD", each) for each in variants}
    return f"(?:{'|'.join(map(re.escape, sorted(variants)))})"


def has_dotless_i(language: str) -> bool:
    return language.replace("_", "-").partition("-")[0].lower() in _DOTTED_I_LANGUAGES
