"""Reads the gold trees that belong to a parse of the same words."""

from collections.abc import Sequence
from pathlib import Path

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree


def read_gold(path: Path, parse: Sequence[Tree], encoding: str | None) -> list[Tree]:
    gold = read_file(path, encoding)
    cure = "rules are judged on a parse of the gold file's own words"
    for truth, parsed in zip(gold, parse, strict=False):
        if [word.form for word in truth.words] != [word.form for word in parsed.words]:
            cause = f"the words differ from those at line {parsed.line} of the parse"
            raise InputError(f"{path}:{truth.line}: {cause}; {cure}")
    if len(gold) != len(parse):
        cause = f"it has {len(gold):,} sentences, and the parse has {len(parse):,}"
        raise InputError(f"{path}:{gold[-1].line}: {cause}; {cure}")
    return gold
