"""`treemend keyness`: the terms that set some sentences of a file apart from the others."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_json_option,
    add_output_option,
    write_json,
    write_result,
)
from annotator.management.text_files import read_typed_lines
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import open_treebank


class Command(FileCommand):
    help = "List the terms that are specific to some sentences (Lafon's specificities)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--relevant", type=Path, required=True, metavar="IDS", help="a sent_id a line"
        )
        add_encoding_option(parser)
        add_json_option(parser)
        add_output_option(parser)

    def handle(self, *, file: Path, relevant: Path, encoding: str | None, **options: Any) -> None:
        import numpy as np

        from annotator.nlp.extraction.specificity import keywords

        inside, everywhere = _count_terms(file, relevant, encoding)
        terms = list(everywhere)
        counts, totals = (np.array([side[term] for term in terms]) for side in (inside, everywhere))
        found = keywords(terms, counts, totals)
        if options["json"]:
            write_json([asdict(keyword) for keyword in found], options["output"])
        else:
            rows = (f"{k.term}\t{k.count}\t{k.total}\t{k.specificity:.2f}\n" for k in found)
            write_result(["term\tcount\ttotal\tspecificity\n", *rows], options["output"])


def _count_terms(file: Path, ids: Path, encoding: str | None) -> tuple[Counter[str], Counter[str]]:
    """In the relevant sentences, and in all."""
    from annotator.nlp.extraction.text import term_of

    lines = _read_ids(ids)
    unmet = set(lines)
    inside, everywhere = Counter[str](), Counter[str]()
    for sentence in open_treebank(file, encoding).sentences:
        terms = [term_of(word.form) for word in sentence.words]
        everywhere.update(terms)
        if (sent_id := sentence.comment("sent_id") or "") in lines:
            inside.update(terms)
            unmet.discard(sent_id)
    if unmet:
        first = min(unmet, key=lines.__getitem__)
        others = f", nor {len(unmet) - 1} more of these" if len(unmet) > 1 else ""
        raise InputError(f"{ids}:{lines[first]}: {file} has no sent_id {first[:80]!r}{others}")
    return inside, everywhere


def _read_ids(path: Path) -> dict[str, int]:
    """The line that each stands on."""
    lines = enumerate(read_typed_lines(path), start=1)
    ids = {line.strip(): number for number, line in lines if line.strip()}
    if not ids:
        raise InputError(f"{path}:1: expected the sent_id of a relevant sentence on each line")
    return ids
