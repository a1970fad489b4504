"""Tells running text from a treebank, since people save CoNLL as `.txt` too."""

from itertools import islice
from pathlib import PurePath
from typing import IO

from annotator.nlp.decoding import decode_lines
from annotator.nlp.rawtext.documents import RAW_SUFFIXES
from annotator.nlp.treebank.layout import declared_layout

_SAMPLE_LINES = 200
_CONLL_TABS = 7  # CoNLL-X's eight columns


def is_raw_text(stream: IO[bytes], name: str, encoding: str | None) -> bool:
    """Leaves the stream at its start."""
    suffix = PurePath(name).suffix.lower()
    if suffix != ".txt":
        return suffix in RAW_SUFFIXES
    lines = list(islice(decode_lines(stream, name, encoding), _SAMPLE_LINES))
    stream.seek(0)
    if any(map(declared_layout, lines)):
        return False
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    words = sum(row[0].isdigit() and row.count("\t") >= _CONLL_TABS for row in rows)
    return 2 * words <= len(rows)
