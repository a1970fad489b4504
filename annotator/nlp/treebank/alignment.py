"""Pairs the words of two tokenisations of one text, as the CoNLL 2018 shared task defines it."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.running_text import Indices, Place, RunningText

UNALIGNED = -3
_QUOTED_TOKENS = 5
_MOST_PAIRS = 1_000_000  # of words around one multiword token; aligning them is quadratic


def align(gold: RunningText, system: RunningText) -> Indices:
    """For each gold word, the index of its system word, or UNALIGNED."""
    if gold.spelling.characters != system.spelling.characters:
        raise InputError(_first_difference(gold, system))
    if gold.spelling.words == system.spelling.words:
        return np.arange(len(gold.words))
    partners = np.full(len(gold.words), UNALIGNED)
    for gold_index, system_index in _pairs(gold.spelling.words, system.spelling.words):
        partners[gold_index] = system_index
    return partners


def _pairs(gold: Sequence[Place], system: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """Plain words pair up by position. Around multiword tokens, they pair up by form."""
    g = s = 0
    while g < len(gold) and s < len(system):
        if gold[g].in_multiword or system[s].in_multiword:
            ours, theirs = _multiword_stretch(gold, system, g, s)
            forms = [gold[i].form for i in ours], [system[i].form for i in theirs]
            yield from ((ours[i], theirs[j]) for i, j in _common_subsequence(*forms))
            g, s = ours.stop, theirs.stop
        elif (gold[g].start, gold[g].end) == (system[s].start, system[s].end):
            yield g, s
            g, s = g + 1, s + 1
        elif gold[g].start <= system[s].start:
            g += 1
        else:
            s += 1


def _multiword_stretch(
    gold: Sequence[Place], system: Sequence[Place], g: int, s: int
) -> tuple[range, range]:
    """Both sides' words in the shortest stretch of text that cuts through no multiword token."""
    opener = gold[g] if gold[g].in_multiword else system[s]
    first_g = g = g + (not gold[g].in_multiword and gold[g].start < opener.start)
    first_s = s = s + (not system[s].in_multiword and system[s].start < opener.start)
    end = opener.end
    while _inside(gold, g, end) or _inside(system, s, end):
        if g < len(gold) and (s == len(system) or gold[g].start <= system[s].start):
            taken, g = gold[g], g + 1
        else:
            taken, s = system[s], s + 1
        if taken.in_multiword:
            end = max(end, taken.end)
    return range(first_g, g), range(first_s, s)


def _inside(places: Sequence[Place], index: int, end: int) -> bool:
    if index == len(places):
        return False
    place = places[index]
    return place.start < end if place.in_multiword else place.end <= end


def _common_subsequence(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    if ours == theirs:
        yield from ((index, index) for index in range(len(ours)))
        return
    if len(ours) * len(theirs) > _MOST_PAIRS:
        raise InputError(
            f"The words from “{ours[0][:40]}” on cannot be aligned: multiword tokens join "
            f"{max(len(ours), len(theirs)):,} of them into one stretch. Split those tokens."
        )
    # longest[i][j] is the length of the longest common subsequence of ours[i:] and theirs[j:].
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for i in reversed(range(len(ours))):
        for j in reversed(range(len(theirs))):
            if ours[i] == theirs[j]:
                longest[i][j] = longest[i + 1][j + 1] + 1
            else:
                longest[i][j] = max(longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(ours) and j < len(theirs):
        if ours[i] == theirs[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1


def _first_difference(gold: RunningText, system: RunningText) -> str:
    texts = [gold.spelling.characters, system.spelling.characters]
    position = next(i for i, (ours, theirs) in enumerate(zip_longest(*texts)) if ours != theirs)
    gold_place, gold_words = _quote(gold, position)
    system_place, system_words = _quote(system, position)
    if len({unicodedata.normalize("NFC", text) for text in texts}) == 1:
        cure = "The files compose accented letters differently; save both in Unicode form NFC."
    else:
        cure = "Both files must hold the same text in the same order."
    difference = f"this file {system_words}, but {gold_place} {gold_words}"
    return f"{system_place}: the text differs from the gold text: {difference}. {cure}"


def _quote(text: RunningText, position: int) -> tuple[str, str]:
    """The `file:line` of a character, and what the file says from that token on."""
    spelling = text.spelling
    index = bisect_right(spelling.tokens, position, key=lambda span: span[1])
    if index == len(spelling.tokens):
        return f"{text.name}:{max(spelling.token_lines, default=1)}", "ends"
    spans = spelling.tokens[index : index + _QUOTED_TOKENS]
    words = " ".join(spelling.characters[start:end][:40] for start, end in spans)
    return f"{text.name}:{spelling.token_lines[index]}", f"has “{words}”"
