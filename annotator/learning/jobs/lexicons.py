"""The job that imports or removes a project's lexicon."""

import uuid

from django.core.files.storage import default_storage

from annotator.jobs.table import Run
from annotator.learning.actions.lexicons import store_lexicon
from annotator.learning.jobs.candidates import Candidate, TrainingData
from annotator.learning.jobs.model_files import load_parser, read_stored_lexicon
from annotator.learning.jobs.offering import offer
from annotator.learning.models import ModelKind


def change_lexicon(run: Run) -> dict[str, int]:
    """The serving model gets the new lexicon without training, and is scored as a new model."""
    name, file, entries = run.job.payload.get("name", ""), "", 0
    for upload in run.job.payload.get("files", ()):
        entries = len(read_stored_lexicon(upload, name))
        with default_storage.open(upload) as source:
            file = default_storage.save(f"lexicons/{run.job.project_id}/{uuid.uuid4().hex}", source)
    with run.fenced():
        store_lexicon(run.project, name, file, entries)
    note = f"With the lexicon {name}." if file else "Without a lexicon."
    while serving := (project := run.project).serving:
        data = TrainingData.of(project).only(set(serving.revision_ids))
        kind = ModelKind.STARTER if serving.kind == ModelKind.STARTER else ModelKind.UPDATE
        if offer(run, Candidate(load_parser(serving), kind, serving, data, 0, note), project):
            break
    return {"entries": entries}
