"""Draws a tree as an SVG arc diagram, for notebooks."""

import unicodedata
from html import escape
from itertools import accumulate

from annotator.nlp.treebank.tree import BLANK, Tree

_CHARACTER, _GAP, _LEVEL = 8, 18, 24  # in pixels


def arc_diagram(tree: Tree) -> str:
    words = tree.words
    widths = [_GAP + _CHARACTER * max(map(_length, (w.form, w.upos, w.deprel))) for w in words]
    width = sum(widths)
    middles = [end - own / 2 for end, own in zip(accumulate(widths), widths, strict=True)]
    if _is_right_to_left(tree.text):
        middles = [width - middle for middle in middles]
    levels = _levels(tree)
    base = _LEVEL * (max(levels.values(), default=0) + 1) + 16
    shapes = []
    for number, (word, x) in enumerate(zip(words, middles, strict=True), start=1):
        shapes += [_text(x, base + 16, word.form, 14), _text(x, base + 32, word.upos, 11)]
        if word.head_id == 0:
            shapes += [_arrow(f"M{x},16 V{base}", x, base), _text(x, 12, word.deprel, 11)]
        elif number in levels:
            head, top = middles[int(word.head) - 1], base - _LEVEL * levels[number]
            start = head + (4 if x > head else -4)
            shapes += [
                _arrow(f"M{start},{base} V{top} H{x} V{base}", x, base),
                _text((start + x) / 2, top - 3, word.deprel, 11),
            ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{base + 40}" role="img" '
        'font-family="sans-serif" text-anchor="middle" fill="#222" style="background: white">'
        f"<title>{escape(tree.text)}</title>{''.join(shapes)}</svg>"
    )


def _levels(tree: Tree) -> dict[int, int]:
    """For each dependent, the height of its arc: one above every shorter arc that it overlaps."""
    spans = {
        number: range(*sorted((number, head)))
        for number, word in enumerate(tree.words, start=1)
        if (head := word.head_id) and head != number and head <= len(tree.words)
    }
    highest = [0] * (len(tree.words) + 1)  # over the gap after each word
    levels = {}
    for number, span in sorted(spans.items(), key=lambda item: len(item[1])):
        levels[number] = max(highest[span.start : span.stop]) + 1
        highest[span.start : span.stop] = [levels[number]] * len(span)
    return levels


def _arrow(path: str, x: float, y: int) -> str:
    line = f'<path d="{path}" fill="none" stroke="#678" stroke-linejoin="round"/>'
    return f'{line}<path d="M{x},{y + 2} l-3,-7 h6 z" fill="#678"/>'


def _text(x: float, y: int, text: str, size: int) -> str:
    shown = "" if text == BLANK and size < 14 else escape(text)
    return f'<text x="{x}" y="{y}" font-size="{size}">{shown}</text>'


def _length(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
