"""What the writer and the reader of an audit's workbook agree on."""

import re
from typing import NamedTuple

from annotator.nlp.treebank.tree import ANNOTATION_FIELDS

KEY, FORM, CHECKED = "Key", "FORM", "Checked"
CORRECTIONS = {field: f"{field.upper()} corrected" for field in ANNOTATION_FIELDS}
_KEY = re.compile("s([0-9]{1,9})v([0-9]{1,9})w([1-9][0-9]{0,5})")


class Key(NamedTuple):
    """Says what a row is about, wherever it is sorted to, in text that Excel leaves alone."""

    sentence: int
    version: int  # the sentence's, when the workbook was made
    word: int

    def __str__(self) -> str:
        return f"s{self.sentence}v{self.version}w{self.word}"

    @classmethod
    def read(cls, text: str) -> "Key | None":
        found = _KEY.fullmatch(text.lower())
        return cls(*map(int, found.groups())) if found else None
