"""The job that compares an edited file with its corpus, and fills a batch with the changes."""

from collections.abc import Iterator

from django.core.files.storage import default_storage

from annotator.batches.actions.batches import Pace, fill_from_outside
from annotator.batches.models import Batch, BatchState
from annotator.batches.queries.copies import CopyComparison
from annotator.corpora.models import Corpus
from annotator.formats import TEXT_FORMATS, assumed_format
from annotator.jobs.table import Run
from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.reading import read_lines
from annotator.nlp.treebank.tree import Tree

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin
_WHAT_TO_DO = "Download the corpus, edit that CoNLL file, and upload it here."


def compare_file(run: Run) -> dict[str, int]:
    batch = batch_to_fill(run)
    if batch.state == BatchState.PREPARING and (corpus := batch.corpus):
        comparison = CopyComparison(corpus, _trees(run, corpus, batch.title), batch.title)
        findings = comparison.findings(_trees(run, corpus, batch.title), run.progress)
        fill_from_outside(batch, findings, comparison.size, Pace(run.progress, run.fenced))
    default_storage.delete(run.job.payload["files"][0])
    return {"batch": batch.pk, "preview": batch.pk}


def batch_to_fill(run: Run) -> Batch:
    if batch := Batch.objects.filter(pk=run.job.payload.get("batch")).first():
        return batch
    raise InputError("This file was discarded, or a newer one has taken its place.")


def _trees(run: Run, corpus: Corpus, name: str) -> Iterator[Tree]:
    encoding = run.job.payload["encoding"] or None
    with default_storage.open(run.job.payload["files"][0]) as stream:
        if stream.read(4) in _OFFICE_FILES:
            raise InputError(
                f"{name}: this is a workbook, a document or an archive, not a CoNLL file. "
                f"{_WHAT_TO_DO} An audit's workbook goes in on that audit's page."
            )
        stream.seek(0)
        if assumed_format(stream, name, encoding) in TEXT_FORMATS:
            raise InputError(f"{name}: raw text has no trees to compare. {_WHAT_TO_DO}")
        treebank = read_lines(decode_lines(stream, name, encoding), name)
        ours, theirs = corpus.layout.extra_columns, treebank.layout.extra_columns
        if theirs and theirs != ours:
            raise InputError(
                f"{name}: it has the further columns {' '.join(theirs)}, but the corpus has "
                f"{' '.join(ours) or 'none'}. Save it with the corpus's columns."
            )
        yield from treebank.sentences
