"""Takes in files for a new corpus, which stays hidden until a worker has imported all of them."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from annotator.accounts.models import Project, User
from annotator.corpora.actions.domains import domain_named
from annotator.corpora.models import Corpus, CorpusRole
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import submit_job
from annotator.nlp.text_encoding import check_encoding

UPLOADS_FOLDER = "uploads"


@dataclass(frozen=True)
class UploadOptions:
    role: str = CorpusRole.CORRECT
    name: str = ""
    domain: str = ""
    encoding: str = ""
    reparse: bool = False
    credit: str = ""
    format: str = ""  # a key of INPUT_FORMATS, or empty to work it out for each file


def store_upload(file: File) -> str:
    """Store a file under a random name, where any worker can read it."""
    return default_storage.save(f"{UPLOADS_FOLDER}/{uuid.uuid4().hex}", file)


def upload_corpus(
    project: Project, uploader: User | None, files: Sequence[File], options: UploadOptions
) -> tuple[Corpus, Job]:
    if options.encoding:
        check_encoding(options.encoding)
    names = [PurePath(file.name or "upload").name for file in files]
    stored = [store_upload(file) for file in files]
    others = f" and {len(names) - 1} more" if len(names) > 1 else ""
    with transaction.atomic():
        corpus = project.corpora.create(
            name=options.name or PurePath(names[0]).stem[:180] + others,
            domain=domain_named(project, options.domain),
            role=options.role,
            reparse=options.reparse,
            credit=options.credit,
            uploader=uploader,
        )
        payload = {
            "corpus": corpus.pk,
            "names": names,
            "files": stored,
            "encoding": options.encoding,
            "format": options.format,
        }
        return corpus, submit_job(project, kinds.IMPORT, uploader, payload, f"Import {corpus.name}")
