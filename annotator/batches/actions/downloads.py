"""Exports a corpus, and records which version of each sentence the file holds."""

import hashlib
import logging
from collections.abc import Iterator
from typing import Any

from django.db import DatabaseError, transaction

from annotator.corpora.models import Corpus
from annotator.corpora.queries.exporting import Exported, export_corpus
from annotator.db.packing import pack

_DOWNLOADS_KEPT = 30  # for each corpus. A file from an older one is merged from the upload
logger = logging.getLogger(__name__)


def download_corpus(corpus: Corpus, **options: Any) -> Iterator[str]:
    """Takes the options of `export_corpus`."""
    exported: list[Exported] = []
    pieces = export_corpus(corpus, note=exported.append, **options)

    def recorded() -> Iterator[str]:
        yield from pieces
        try:
            _record(corpus, exported)
        except DatabaseError:  # on a full disk, getting the data out matters most
            logger.exception("The download of corpus %s could not be recorded", corpus.pk)

    return recorded()


def _record(corpus: Corpus, exported: list[Exported]) -> None:
    packed = pack(exported)
    digest = hashlib.sha256(packed).hexdigest()
    if not corpus.downloads.filter(digest=digest).exists():
        with transaction.atomic():
            corpus.downloads.create(packed_sentences=packed, digest=digest)
            oldest = list(corpus.downloads.values_list("pk", flat=True)[_DOWNLOADS_KEPT:])
            corpus.downloads.filter(pk__in=oldest).delete()
