"""Tells running text from a treebank, since people save CoNLL as `.txt` too."""

import re
from itertools import islice
from pathlib import PurePath
from typing import IO

from annotator.nlp.rawtext.documents import OTHER_DOCUMENTS, RAW_SUFFIXES
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.layout import declared_layout

_SAMPLE_LINES = 200
# CoNLL-X's eight columns, or with spaces between them, where HEAD tells them from prose.
_WORD_LINE = re.compile(r"[0-9][^\t]*(\t[^\t]*){7}|[0-9]\S*(\s+\S+){5}\s+(_|[0-9]+)\s+\S")


def is_raw_text(stream: IO[bytes], name: str, encoding: str | None) -> bool:
    """Leaves the stream at its start."""
    suffix = PurePath(name).suffix.lower()
    if suffix != ".txt":
        return suffix in RAW_SUFFIXES + OTHER_DOCUMENTS
    lines = list(islice(decode_lines(stream, name, encoding), _SAMPLE_LINES))
    stream.seek(0)
    if any(map(declared_layout, lines)):
        return False
    rows = [line for line in lines if line.strip() and not line.startswith("#")]
    words = sum(_WORD_LINE.match(row) is not None for row in rows)
    return 2 * words <= len(rows)
