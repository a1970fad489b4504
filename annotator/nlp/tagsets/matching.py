"""Pairs the equal words of two versions of a text, by patience diff.

Unlike the scorer's alignment, it allows the texts themselves to differ.
"""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

_MAX_COMPARISONS = 1_000_000  # for a stretch without a landmark, where the search is quadratic


def matching_words(first: Sequence[str], second: Sequence[str]) -> dict[int, int]:
    """Maps the index of each word in `first` to that of the same word in `second`, where there is
    one.
    """
    ours, theirs = ([unicodedata.normalize("NFC", f) for f in forms] for forms in (first, second))
    partners = {}
    gaps = [(0, len(ours), 0, len(theirs))]
    while gaps:
        start, end, their_start, their_end = gaps.pop()
        while start < end and their_start < their_end and ours[start] == theirs[their_start]:
            partners[start] = their_start
            start, their_start = start + 1, their_start + 1
        while start < end and their_start < their_end and ours[end - 1] == theirs[their_end - 1]:
            end, their_end = end - 1, their_end - 1
            partners[end] = their_end
        if start == end or their_start == their_end:
            continue
        anchors = _anchors(ours[start:end], theirs[their_start:their_end])
        after = (start, their_start)
        for ours_at, theirs_at in ((start + i, their_start + j) for i, j in anchors):
            partners[ours_at] = theirs_at
            gaps.append((after[0], ours_at, after[1], theirs_at))
            after = (ours_at + 1, theirs_at + 1)
        if anchors:
            gaps.append((after[0], end, after[1], their_end))
    return partners


def _anchors(ours: list[str], theirs: list[str]) -> list[tuple[int, int]]:
    """Safe pairs to align around: words that occur once on each side, in the same order.

    Without any, it takes the longest match.
    """
    our_counts, their_counts = Counter(ours), Counter(theirs)
    places = {form: place for place, form in enumerate(theirs) if their_counts[form] == 1}
    landmarks = [
        (place, places[form])
        for place, form in enumerate(ours)
        if our_counts[form] == 1 and form in places
    ]
    if landmarks or len(ours) * len(theirs) > _MAX_COMPARISONS:
        return _longest_rising(landmarks)
    match = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match()
    return [(match.a + step, match.b + step) for step in range(match.size)]


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    ends: list[int] = []  # the lowest last value of a rising run of each length
    lengths = []
    for _, value in pairs:
        length = bisect_left(ends, value)
        ends[length : length + 1] = [value]
        lengths.append(length)
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(run) - 1:
            run.append(pair)
    return run[::-1]
