"""A corpus as a file again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils.module_loading import import_string

from annotator.corpora.models import Corpus, CorpusState, Sentence, Status
from annotator.formats import FORMATS, write_in_format
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.tree import Tree

Row = TypeVar("Row")

_BATCH = 500


def export_corpus(
    corpus: Corpus,
    *,
    status: str | None = None,
    split: str | None = None,
    proposals: bool = False,
    file_format: str = "",
) -> Iterator[str]:
    """People's edits, and otherwise what was uploaded. Excluded sentences come only by name."""
    if corpus.state != CorpusState.READY:
        raise InputError("This corpus is still being imported, or has been deleted.")
    file_format = file_format or corpus.frame_format
    found = FORMATS.get(file_format)
    definitions = (
        import_string(found.definitions)(corpus.project) if found and found.definitions else ()
    )
    write = partial(write_in_format, file_format=file_format, definitions=definitions)
    sentences = Sentence.objects.visible().filter(corpus=corpus)
    if split:
        sentences = sentences.filter(split=split)
    if status == Status.APPROVED:
        # A newer draft does not take a sentence out of the treebank.
        gold = _rows(sentences.gold().select_related("approved"))
        return write((each.approved.tree for each in gold if each.approved), corpus.layout)
    wanted = Q(status=status) if status else ~Q(status=Status.EXCLUDED)
    sentences = sentences.filter(wanted).select_related("revision")
    if not (proposals or file_format) and corpus.layout == CONLLU:
        return _rows(sentences.values_list("revision__conllu", flat=True))  # stored as written
    if not proposals:
        return write((each.saved_tree for each in _rows(sentences)), corpus.layout)
    sentences = sentences.select_related("prediction").defer("prediction__packed_guesses")
    sentences = sentences.prefetch_related("corpus__project")
    numbers = dict(corpus.project.parser_models.values_list("pk", "number"))
    layout = corpus.layout
    if "HEAD" not in layout.columns or "DEPREL" not in layout.columns:
        layout = layout.with_columns(("LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL"))
    return write((_with_proposal(each, numbers) for each in _rows(sentences)), layout)


def _rows(sentences: QuerySet[Sentence, Row]) -> Iterator[Row]:
    """One query, so that the file shows one moment even while people go on saving."""
    return sentences.order_by("position").iterator(chunk_size=_BATCH)


def _with_proposal(sentence: Sentence, model_numbers: dict[int, int]) -> Tree:
    saved, shown = sentence.saved_tree, sentence.shown_tree
    if sentence.prediction is None or shown == saved:
        return saved
    model = model_numbers.get(sentence.prediction.model_id, "")
    note = f"# proposal = by Treemend's parser, model {model}; not checked by a person"
    return replace(shown, comments=(*shown.comments, note))
