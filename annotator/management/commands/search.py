"""`treemend search`: Grew matches in treebank files."""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_json_option,
    add_output_option,
    write_json,
    write_result,
)
from annotator.management.frequencies import add_frequency_option, read_frequencies
from annotator.management.table_output import write_tables
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

if TYPE_CHECKING:
    from annotator.nlp.search.file_search import FileSearch

_CONTEXT = 40


class Command(FileCommand):
    help = "Find a Grew pattern, or plain words, in CoNLL files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pattern", metavar="PATTERN", help="a Grew request, or plain words")
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
        shown = parser.add_mutually_exclusive_group()
        shown.add_argument("--count", action="store_true", help="print the number of matches alone")
        shown.add_argument("--conllu", action="store_true", help="print the sentences that match")
        parser.add_argument(
            "--key", action="append", default=[], help="count by a key such as X.upos; up to two"
        )
        parser.add_argument("--csv", action="store_true", help="print the result as CSV")
        add_json_option(parser)
        add_frequency_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.search.file_search import FileSearch
        from annotator.nlp.search.syntax import read_request

        _check_choices(options)
        request = read_request(options["pattern"])
        frequencies = read_frequencies(options, request.features)
        search = FileSearch(request, options["files"], options["encoding"], frequencies)
        if options["count"]:
            write_result([f"{search.count()}\n"], options["output"])
        elif options["key"]:
            _write_clusters(search, options)
        else:
            _write_hits(search, options)
        if search.absent_features:
            print(f"No word has {' or '.join(sorted(search.absent_features))}.", file=sys.stderr)


def _check_choices(options: dict[str, Any]) -> None:
    for clash in ("count key", "count csv", "conllu key", "conllu csv", "conllu json", "csv json"):
        if all(options[name] for name in clash.split()):
            raise InputError(f"Choose one of --{clash.replace(' ', ' and --')}.")
    if len(options["key"]) > 2:
        raise InputError("Give one or two keys.")


def _write_clusters(search: "FileSearch", options: dict[str, Any]) -> None:
    from annotator.nlp.search.clustering import cluster_table

    clusters: Counter[tuple[str, ...]] = search.clusters(options["key"])
    if options["json"]:
        listed = [{"values": values, "count": count} for values, count in clusters.most_common()]
        write_json(listed, options["output"])
    else:
        table = cluster_table(clusters, options["key"])
        write_tables([table], options | {"csv": options["csv"] and table.key})


def _write_hits(search: "FileSearch", options: dict[str, Any]) -> None:
    from annotator.nlp.search.hits import concordance_table
    from annotator.nlp.tables.text import to_csv

    found, output = search.hits(), options["output"]
    if options["conllu"]:
        groups = groupby(found, key=lambda each: each[:2])
        write_result((write_sentence(sentence) for (_, sentence), _ in groups), output)
    elif options["csv"]:
        write_result([to_csv(concordance_table(found, search.request.node_names))], output)
    elif options["json"]:
        listed = [
            {
                "place": place,
                "sent_id": tree.comment("sent_id"),
                "text": tree.text,
                "nodes": hit.nodes,
            }
            for place, tree, hit in found
        ]
        write_json(listed, output)
    else:
        lines = (f"{place}: {''.join(_line(tree, hit.nodes))}\n" for place, tree, hit in found)
        write_result(lines, output)


def _line(sentence: Tree, nodes: dict[str, str]) -> Iterator[str]:
    from annotator.nlp.search.hits import concordance_line

    left, middle, right = concordance_line(sentence, nodes.values())
    if sent_id := sentence.comment("sent_id"):
        yield f"{sent_id}: "
    yield "…" * (len(left) > _CONTEXT) + left[-_CONTEXT:]
    yield from (f"[{piece.text}]" if piece.matched else piece.text for piece in middle)
    yield right[:_CONTEXT] + "…" * (len(right) > _CONTEXT)
