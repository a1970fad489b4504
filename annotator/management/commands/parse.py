"""`treemend parse`: annotate raw text, or a CoNLL file's words, with the starter or a model."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.formats import TEXT_FORMATS
from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.management.text_files import (
    add_format_option,
    announced,
    format_of,
    open_any_treebank,
    read_raw_text,
)
from annotator.management.training_options import (
    add_language_option,
    add_threads_option,
    fetch_encoder,
)
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.parsing.starter_files import starter_language, starter_languages
from annotator.nlp.treebank.layout import CONLLU, PROJECTIVE_COLUMNS, Layout
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "Parse raw text (.txt, .docx, .pdf) or the words of a CoNLL file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--model",
            type=Path,
            metavar="DIR",
            help="a model's folder or zip (default: the starter)",
        )
        add_language_option(parser)
        parser.add_argument(
            "--confidence",
            action="store_true",
            help="add to MISC the chance that head and relation are both right",
        )
        parser.add_argument(
            "--keep",
            action="store_true",
            help="keep the file's annotation, and fill its blanks to suit it",
        )
        parser.add_argument(
            "--legal",
            action="store_true",
            help="in raw text, end a sentence at a ; or : before a line break",
        )
        add_format_option(parser)
        add_threads_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *, file: Path, model: Path | None, confidence: bool, **options: Any) -> None:
        encoding, given = options["encoding"], options["format"]
        file_format = given or format_of(file, encoding)

        from annotator.nlp.parsing.parser import Parser
        from annotator.nlp.parsing.starter import load_starter
        from annotator.nlp.parsing.threads import use_threads

        use_threads(options["threads"])
        parser = Parser.load(model) if model else load_starter(options["lang"])
        fetch_encoder(parser.encoder_name)
        if not model and not starter_language(options["lang"]):
            languages = " ".join(sorted(starter_languages()))
            message = f"The starter adds features and lemmas with --lang, for: {languages}"
            self.stderr.write(message, style_func=str)
        if file_format not in TEXT_FORMATS:
            treebank = open_any_treebank(file, encoding, given)
            layout, sentences = treebank.layout, treebank.sentences
            if not options["keep"]:
                sentences = (_without_projective_arcs(one, treebank.layout) for one in sentences)
        else:
            layout = CONLLU
            tokeniser = parser.tokeniser
            tokeniser = replace(tokeniser, language=options["lang"] or tokeniser.language)
            split = read_raw_text(file, encoding, file_format, tokeniser, legal=options["legal"])
            sentences = _numbered(split)
        if not given:
            sentences = announced(sentences, file, file_format)
        layout = layout.with_columns(parser.columns | ({"MISC"} if confidence else set()))
        if confidence:
            parsed = map(_with_confidence, parser.parse(sentences, keep=options["keep"]))
        else:
            parsed = map(_without_confidence, parser.annotate(sentences, keep=options["keep"]))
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


def _with_confidence(proposal: Proposal) -> Tree:
    return proposal.sentence.with_words(
        word.with_misc("Confidence", f"{guess.confidence:.2f}")
        for word, guess in zip(proposal.sentence.words, proposal.guesses, strict=True)
    )


def _without_confidence(sentence: Tree) -> Tree:
    """An earlier parse's figures describe other arcs."""
    stale = [token for token in sentence.tokens if "Confidence=" in token.misc]
    words = (word.with_misc("Confidence", None) for word in stale)
    return sentence.with_words(words) if stale else sentence
