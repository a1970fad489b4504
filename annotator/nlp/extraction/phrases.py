"""Finds the stretches of a text that TaLTaC phrases match, in time linear in the text."""

import fnmatch
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from annotator.nlp.extraction.syntax import Item, Phrase
from annotator.nlp.extraction.text import Text
from annotator.nlp.spelling import word_key
from annotator.nlp.treebank.running_text import Indices, Mask

WordClasses = Mapping[str, Sequence[str]]  # by name, in lower case

SHORT_NAMES = {
    "N": ("NOUN", "PROPN"),
    "NM": ("PROPN",),
    "V": ("VERB", "AUX"),
    "A": ("ADJ",),
    "AVV": ("ADV",),
    "PREP": ("ADP",),
    "ART": ("DET",),
    "CONG": ("CCONJ", "SCONJ"),
    "CONJ": ("CCONJ", "SCONJ"),
}
_CHARACTER = re.compile(r"\\(.)|(.)")
_RUN = re.compile(r"\w+|.")
_MOST_RUNS = 12


class Spans(NamedTuple):
    """Stretches of words, sorted by their starts. An end is one past the last word."""

    starts: Indices
    ends: Indices


def find_phrases(text: Text, phrases: Sequence[Phrase], classes: WordClasses) -> Indices:
    """The first and last token of each match.

    Matches are leftmost and shortest, and never overlap.
    """
    found = _union([_phrase_spans(text, phrase, classes) for phrase in phrases])
    tokens = np.stack([text.token_of[found.starts], text.token_of[found.ends - 1]], axis=1)
    kept, covered = [], -1
    for index, (first, last) in enumerate(zip(*tokens.T.tolist(), strict=True)):
        if first > covered:
            kept.append(index)
            covered = last
    return tokens[kept]


def _phrase_spans(text: Text, phrase: Phrase, classes: WordClasses) -> Spans:
    """Where a phrase matches.

    It works from the last item back, so that it never follows a dead end.
    """
    rest = _item_spans(text, phrase[-1], classes)
    for item, following in zip(phrase[-2::-1], phrase[:0:-1], strict=True):
        if not len(rest.starts):
            break
        rest = _joined(text, _item_spans(text, item, classes), rest, following.lag)
    return rest


def _joined(text: Text, left: Spans, right: Spans, lag: int) -> Spans:
    """Joins each left span to the nearest right one, if that is close and in its sentence."""
    nearest = np.searchsorted(right.starts, left.ends)
    has_one = nearest < len(right.starts)
    begun, last, nearest = left.starts[has_one], left.ends[has_one] - 1, nearest[has_one]
    following = right.starts[nearest]
    fits = text.token_of[following] - text.token_of[last] <= lag + 1
    fits &= text.sentence_of[following] == text.sentence_of[last]
    return Spans(begun[fits], right.ends[nearest[fits]])


def _item_spans(text: Text, item: Item, classes: WordClasses) -> Spans:
    if item.test == "CATGR":
        return _words(_tagged(text, item.value))
    if item.test == "LEMMA":
        return _words(text.lemma.caseless.where(_spelling(item.value, text.language)))
    if item.test == "CATSEM":
        return _class_spans(text, classes[item.value.lower()])
    whole = _spelled(text, _spelling(item.value, text.language))
    return _union([whole, _unspaced(text, _literal(item.value, text.language))])


def _tagged(text: Text, tag: str) -> Mask:
    """The words with a tag.

    A short name such as N (noun) wins over the same XPOS tag (a TANL numeral).
    """
    name = tag.upper()
    if name in SHORT_NAMES and text.has_universal_tags:
        return text.upos.where(SHORT_NAMES[name].__contains__)
    is_tag = _spelling(tag)
    return text.upos.caseless.where(is_tag) | text.xpos.caseless.where(is_tag)


def _class_spans(text: Text, members: Sequence[str]) -> Spans:
    """Where a word class matches. A member is a form or a lemma, and may be several words."""
    singles = {word_key(member, text.language) for member in members}
    found = [
        _spelled(text, singles.__contains__),
        _words(text.lemma.caseless.where(singles.__contains__)),
    ]
    present = {*text.form.caseless.values, *text.written.caseless.values}
    for member in singles - present:
        first, *others = (_exactly(text, word) for word in member.split())
        for other in others:
            first = _joined(text, first, other, 0)
        found.append(first)
    return _union(found)


def _exactly(text: Text, word: str) -> Spans:
    return _union([_spelled(text, word.__eq__), _unspaced(text, word)])


def _spelled(text: Text, test: Callable[[str], object]) -> Spans:
    """The words and multiword tokens that have this spelling."""
    tokens = np.flatnonzero(text.written.caseless.where(test))
    whole = Spans(text.token_starts[tokens], text.token_starts[tokens + 1])
    return _union([_words(text.form.caseless.where(test)), whole])


def _unspaced(text: Text, word: str) -> Spans:
    """Matches one written word that was split into tokens, such as `dell'ente` or `art.`"""
    runs = _RUN.findall(word)
    if not 1 < len(runs) <= _MOST_RUNS:
        return _words(np.zeros(0, dtype=bool))
    written = text.written.caseless
    beginnings = {"".join(runs[:count]) for count in range(1, len(runs))}
    first = np.flatnonzero(written.where(beginnings.__contains__) & ~text.space_after)
    ends = [_end_of(text, token, word) for token in first.tolist()]
    last = np.array(ends, dtype=np.int64)
    return Spans(text.token_starts[first[last > 0]], text.token_starts[last[last > 0]])


def _end_of(text: Text, first: int, word: str) -> int:
    """One past the last of the tokens that spell the word from this place, or 0 if they do not."""
    written, spelled = text.written.caseless, ""
    for token in range(first, text.tokens_in(text.sentence_of_token[first]).stop):
        spelled += written.values[written.codes[token]]
        if spelled == word:
            return token + 1
        if text.space_after[token] or not word.startswith(spelled):
            break
    return 0


def _spelling(value: str, language: str = "") -> Callable[[str], object]:
    """`*` and `?` are wildcards, unless a backslash comes before or they are the whole word."""
    characters = _CHARACTER.findall(word_key(value, language))
    if len(value) == 1 or not any(plain in ("*", "?") for _, plain in characters):
        return _literal(value, language).__eq__
    parts = (
        f"[{quoted or plain}]" if quoted in ("*", "?", "[") or plain == "[" else quoted or plain
        for quoted, plain in characters
    )
    return re.compile(fnmatch.translate("".join(parts))).match


def _literal(value: str, language: str) -> str:
    return word_key(
        "".join(quoted or plain for quoted, plain in _CHARACTER.findall(value)), language
    )


def _words(chosen: Mask) -> Spans:
    words = np.flatnonzero(chosen)
    return Spans(words, words + 1)


def _union(several: Sequence[Spans]) -> Spans:
    """Merges lists of spans without repeats.

    Of spans with the same start, the shortest comes first.
    """
    begun, ends = (np.concatenate(column) for column in zip(*several, strict=True))
    order = np.lexsort((ends, begun))
    begun, ends = begun[order], ends[order]
    is_new = np.ones(len(begun), dtype=bool)
    is_new[1:] = (begun[1:] != begun[:-1]) | (ends[1:] != ends[:-1])
    return Spans(begun[is_new], ends[is_new])
