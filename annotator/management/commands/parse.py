"""`treemend parse`: annotate raw text, or a CoNLL file's words, with a trained model."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.management.text_files import read_raw_text
from annotator.management.training_options import add_threads_option
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.treebank.layout import CONLLU, PROJECTIVE_COLUMNS, Layout
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "Parse raw text (.txt, .docx, .pdf) or the words of a CoNLL file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--model", type=Path, required=True, metavar="DIR", help="a model's folder or zip"
        )
        parser.add_argument(
            "--confidence",
            action="store_true",
            help="add to MISC the chance that head and relation are both right",
        )
        parser.add_argument(
            "--keep", action="store_true", help="keep the file's annotation, and fill its blanks"
        )
        parser.add_argument(
            "--legal",
            action="store_true",
            help="in raw text, end a sentence at a ; or : before a line break",
        )
        add_threads_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *, file: Path, model: Path, confidence: bool, **options: Any) -> None:
        text = read_raw_text(file, options["encoding"])

        from annotator.nlp.parsing.parser import Parser
        from annotator.nlp.parsing.threads import use_threads

        use_threads(options["threads"])
        parser = Parser.load(model)
        if text is None:
            treebank = open_treebank(file, options["encoding"])
            layout, sentences = treebank.layout, treebank.sentences
            if not options["keep"]:
                sentences = (_without_projective_arcs(one, treebank.layout) for one in sentences)
        else:
            layout = CONLLU
            sentences = _numbered(parser.tokeniser.split(text, legal=options["legal"]))
        layout = layout.with_columns(parser.columns | ({"MISC"} if confidence else set()))
        proposals = parser.parse(sentences, keep=options["keep"])
        parsed = (_with_confidence(one, shown=confidence) for one in proposals)
        write_result(write_treebank(parsed, layout), options["output"])


def _numbered(sentences: Iterator[Tree]) -> Iterator[Tree]:
    return (sentence.with_sent_id(str(number)) for number, sentence in enumerate(sentences, 1))


def _without_projective_arcs(sentence: Tree, layout: Layout) -> Tree:
    """CoNLL-X's last two columns mirror the old tree, as DEPS does."""
    stale = [name in PROJECTIVE_COLUMNS for name in layout.extra_columns]
    if not any(stale):
        return sentence
    return sentence.with_words(
        word._replace(
            extra=tuple(BLANK if old else cell for old, cell in zip(stale, word.extra, strict=True))
        )
        for word in sentence.words
    )


def _with_confidence(proposal: Proposal, *, shown: bool) -> Tree:
    """An earlier parse's figures are replaced or removed, since they describe other arcs."""
    return proposal.sentence.with_words(
        word.with_misc("Confidence", f"{guess.confidence:.2f}" if shown else None)
        for word, guess in zip(proposal.sentence.words, proposal.guesses, strict=True)
        if shown or "Confidence=" in word.misc
    )
