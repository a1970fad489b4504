"""Writes a corpus as a file."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet
from django.utils.module_loading import import_string

from annotator.corpora.models import Corpus, CorpusState, Sentence, Status, restore_tree
from annotator.formats import FORMATS, write_in_format
from annotator.nlp.batches.origins import annotation_digest
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

Row = TypeVar("Row")

_ROWS_A_READ = 500


class Exported(NamedTuple):
    """Which version of a sentence went into a file."""

    sentence: int
    revision: int
    proposal: str = ""  # the digest of the parser's tree, if the file has that instead


Note = Callable[[Exported], None]


def export_corpus(
    corpus: Corpus,
    *,
    status: str | None = None,
    split: str | None = None,
    proposals: bool = False,
    file_format: str = "",
    note: Note = lambda exported: None,
) -> Iterator[str]:
    """Each sentence as people last saved it, or else as it was uploaded.

    Excluded sentences are left out unless `status` asks for them. The status `approved` gives the
    gold trees, also those under a newer draft. `note` is called for each sentence.
    """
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
    layout = corpus.layout
    if status == Status.APPROVED:
        stored = _stored(sentences.gold(), "approved", note)
    else:
        sentences = sentences.filter(Q(status=status) if status else ~Q(status=Status.EXCLUDED))
        if proposals:
            if "HEAD" not in layout.columns or "DEPREL" not in layout.columns:
                layout = layout.with_columns(("LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL"))
            return write(_with_proposals(corpus, sentences, note), layout)
        stored = _stored(sentences, "revision", note)
    if layout == CONLLU and not file_format:
        return (conllu for conllu, _ in stored)  # revisions are stored in this very form
    return write((restore_tree(*each) for each in stored), layout)


def _rows(sentences: QuerySet[Sentence, Row]) -> Iterator[Row]:
    """One query, so that the file shows one moment even while people go on saving."""
    return sentences.order_by("position").iterator(chunk_size=_ROWS_A_READ)


def _stored(
    sentences: QuerySet[Sentence], revision: str, note: Note
) -> Iterator[tuple[str, list[list[str]] | None]]:
    """`revision` names the field that points to the wanted revision."""
    rows = sentences.values_list("pk", revision, f"{revision}__conllu", f"{revision}__extras")
    for pk, revision_id, conllu, extras in _rows(rows):
        note(Exported(pk, revision_id))
        yield conllu, extras


def _with_proposals(corpus: Corpus, sentences: QuerySet[Sentence], note: Note) -> Iterator[Tree]:
    numbers = dict(corpus.project.parser_models.values_list("pk", "number"))
    rows = sentences.select_related("revision", "prediction").defer("prediction__packed_guesses")
    for sentence in _rows(rows):
        sentence.corpus = corpus
        saved, shown = sentence.saved_tree, sentence.shown_tree
        exported = Exported(sentence.pk, sentence.revision_id or 0)
        if sentence.prediction is None or shown == saved:
            note(exported)
            yield saved
            continue
        note(exported._replace(proposal=annotation_digest(write_sentence(shown))))
        model = numbers.get(sentence.prediction.model_id, "")
        mark = f"# proposal = by Treemend's parser, model {model}; not checked by a person"
        yield replace(shown, comments=(*shown.comments, mark))
