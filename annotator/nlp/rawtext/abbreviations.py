"""Signs that a full stop marks an abbreviation, for use before any have been learned."""

import regex

from annotator.nlp.rawtext.pieces import plain

WEAK_SIGNS = ("runs on", "numbered")  # they rest on what follows, not on the word itself

# Citations and titles that European languages share. A project learns its own from its sentences.
_BEFORE_NUMBERS = frozenset(
    "abs al approx art arts artt cap ch co fig lett nn no nos nr núm num pag pagg par para pp "
    "reg sec sect tab vol".split()
)
_BEFORE_NAMES = frozenset("avv capt dott dra hon ing messrs mme prof rev sig sra".split())
_CONSONANTS = regex.compile(r"[B-DF-HJ-NP-TV-XZb-df-hj-np-tv-xz][b-df-hj-np-tv-xz]{1,3}")
_LABEL = regex.compile(r"[a-z]|[IVX]{2,6}|V|X")


def cites_a_number(word: str, following: str) -> bool:
    """True of `Art. 5` and `n. 2`, given the pieces on either side of the full stop."""
    is_short = (len(word) == 1 and word.isalpha()) or plain(word) in _BEFORE_NUMBERS
    return is_short and following[:1].isdecimal()


def abbreviation_sign(word: str, following: str) -> str | None:
    """Why a full stop between these pieces belongs to the word, if it seems to."""
    if not word.isalpha() or not following:
        return None
    if cites_a_number(word, following):
        return "citation"
    if len(word) == 1 and word.lower() != word.upper() and (word.isascii() or word.isupper()):
        return "initial"
    if plain(word) in _BEFORE_NAMES or _CONSONANTS.fullmatch(word):
        return "title"
    if following in ",;:" or (plain(word) in _BEFORE_NUMBERS and _LABEL.fullmatch(following)):
        return "within"
    if following[0].islower() and len(word) <= 5:
        return "runs on"
    if following[0].isdecimal() and len(word) <= 4 and word[0].isupper():
        return "numbered"
    return None
