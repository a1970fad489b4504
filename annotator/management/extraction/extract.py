"""`treemend extract`: a table with a row for each match of some rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option, progress_bar
from annotator.management.spreadsheet_output import add_spreadsheet_options, write_spreadsheet
from annotator.management.text_files import read_typed_lines, read_words
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.sources import Sourced, with_sources

if TYPE_CHECKING:
    from annotator.nlp.extraction.rules import RuleBook


class Command(FileCommand):
    help = "Run extraction rules, and write a table with a row for each match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules", type=Path, metavar="RULES", help="a rule a line")
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_encoding_option(parser)
        add_spreadsheet_options(parser)

    def handle(
        self, *, rules: Path, files: list[Path], encoding: str | None, **options: Any
    ) -> None:
        from annotator.nlp.extraction.matches import COLUMNS, capture_columns
        from annotator.nlp.extraction.rules import read_rule_book
        from annotator.nlp.tables.writing import Spreadsheet

        book = read_rule_book(read_typed_lines(rules), str(rules))
        captures = capture_columns(each.name for rule in book.rules for each in rule.captures)
        faults: dict[str, str] = {}
        rows = list(_rows(book, list(captures), _sentences(files, encoding), faults))
        write_spreadsheet(Spreadsheet([*COLUMNS, *captures.values()], rows), options)
        if faults:
            named = (f"{rules}: {text}: {fault}" for text, fault in faults.items())
            raise InputError("\n".join([*named, "The table has the rows of the other rules."]))


def _sentences(files: list[Path], encoding: str | None) -> Iterator[Sourced]:
    with progress_bar("Extracting") as progress:
        for done, file in enumerate(files):
            progress(done / len(files))
            yield from with_sources(read_words(file, encoding), file.name)


def _rows(
    book: "RuleBook", captures: list[str], sentences: Iterator[Sourced], faults: dict[str, str]
) -> Iterator[list[str]]:
    from annotator.nlp.extraction.matches import Matches, in_text_order
    from annotator.nlp.extraction.text import Text
    from annotator.nlp.search.index import in_parts

    for part in in_parts(sentences):
        text = Text.of([each.sentence for each in part])
        found = [Matches(text, rule, book.classes) for rule in book.rules]
        faults |= {each.rule.text[:200]: each.fault for each in found if each.fault}
        for which, number in in_text_order(found).tolist():
            rule, fact = book.rules[which], found[which].fact(number)
            source, context = part[fact.sentence], text.sentence_text(fact.sentence)
            fixed = [source.document, source.name, rule.text, rule.category, fact.text, context]
            yield [*fixed, *(fact.captures.get(name, "") for name in captures)]
