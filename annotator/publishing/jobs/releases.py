"""The job that builds a release's archive."""

import hashlib
import json
import shutil
import tempfile
import uuid
import zipfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, Document
from annotator.corpora.queries.datasets import LazyTrees
from annotator.db.packing import pack
from annotator.jobs.table import Run
from annotator.learning.jobs.training import model_to_share
from annotator.learning.queries.lineage import learned_hashes
from annotator.nlp.errors import InputError
from annotator.nlp.publishing import documents
from annotator.nlp.publishing.documents import Description, IncludedModel
from annotator.nlp.publishing.layout import (
    Namer,
    data_file_name,
    declaring_entities,
    folder_name,
    opening_document,
)
from annotator.nlp.publishing.metadata import (
    Contents,
    metadata_fields,
    next_ud_release,
    unmet_requirements,
)
from annotator.nlp.publishing.statistics import Statistics, Tally
from annotator.nlp.treebank.file_report import Report, report_files
from annotator.nlp.treebank.languages import ud_language
from annotator.nlp.treebank.layout import Layout
from annotator.nlp.treebank.reading import Treebank, open_treebank
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.validation import is_known_language
from annotator.nlp.treebank.writing import write_sentence
from annotator.publishing.actions.releases import ReleaseOrder, store_release
from annotator.publishing.models import Release
from annotator.publishing.queries.releases import (
    Entry,
    contributors,
    release_entries,
    surname_first,
)

_WRITTEN = 0.1  # the share of the job that comes before validation


def build_release(run: Run) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        release = _Builder(run, ReleaseOrder.from_json(run.job.payload), Path(scratch)).build()
    try:
        with run.fenced():
            store_release(release)
            run.finish({"release": release.pk})  # together, or a retry would find its name taken
    except Exception:
        default_storage.delete(str(release.file))
        raise


class _Builder:
    def __init__(self, run: Run, order: ReleaseOrder, scratch: Path) -> None:
        self._run, self._order, self._project = run, order, run.project
        language = self._project.language
        self._folder = scratch / folder_name(language, order.treebank)
        (self._folder / documents.EXTRAS_FOLDER).mkdir(parents=True)
        self._splits, self._left_out = release_entries(self._project, order.corpora)
        if not self._splits:
            raise InputError("These corpora have no approved sentences to release.")
        self._entries = [entry for entries in self._splits.values() for entry in entries]
        self._corpora = list(Corpus.objects.filter(pk__in={e.corpus for e in self._entries}))
        self._files = {s: data_file_name(language, order.treebank, s) for s in self._splits}
        self._validated = 0
        self._contents = Contents()

    def build(self) -> Release:
        order = self._order
        model = self._copy_model()  # first, before a newer one can have it pruned
        statistics = self._write_data()
        reports = self._validate()
        verdict = documents.validation_verdict(reports)
        description = self._description(model)
        self._write("README.md", documents.readme(description, statistics, verdict))
        self._write("CONTRIBUTING.md", documents.CONTRIBUTING_TEXT)
        self._write("LICENSE.txt", self._licence())
        self._write(
            _extra(documents.STATISTICS_FILE), json.dumps(statistics, ensure_ascii=False, indent=2)
        )
        errors = sum(report.is_error for report in reports)
        contents = {s: [self._files[s], [e.sentence for e in es]] for s, es in self._splits.items()}
        release = Release(
            project=self._project,
            name=order.name,
            treebank=order.treebank,
            licence=order.licence,
            notes=order.notes,
            metadata=asdict(replace(order.metadata, since=self._first_ud_release)),
            unmet=[*self._unmet(), *unmet_requirements(description.metadata, statistics)],
            file_name=f"{self._folder.name}-{order.name.replace(' ', '_')}.zip",
            statistics=statistics,
            errors=errors,
            warnings=len(reports) - errors,
            left_out=self._left_out,
            model_number=model.number if model else None,
            packed_contents=pack(contents),
            author_id=self._run.job.requester_id,
        )
        self._store_archive(release)
        return release

    def _write_data(self) -> dict[str, Statistics]:
        namer, statistics = Namer(), {}
        names, declarations = _document_names(self._project), _entity_declarations(self._project)
        for split, entries in self._splits.items():
            tally, document = Tally(), None
            with (self._folder / self._files[split]).open("wb") as file:
                for entry, tree in zip(
                    entries, LazyTrees(e.revision for e in entries), strict=True
                ):
                    tree = namer.complete(tree, f"s{entry.sentence}")
                    if names and entry.document != document:
                        tree = opening_document(tree, names[entry.document])
                    if entry.corpus in declarations and entry.document != document:
                        tree = declaring_entities(tree, declarations[entry.corpus])
                    document = entry.document
                    self._contents.add(tree)
                    tally.add(tree)
                    file.write(write_sentence(tree).encode())
                    self._run.progress(_WRITTEN / 2)
            statistics[split] = tally.to_json()
        return statistics

    def _validate(self) -> list[Report]:
        """Reads the written files back, so that the report has their line numbers."""
        own_labels = any(corpus.has_own_labels for corpus in self._corpora)
        language = self._project.language if is_known_language(self._project.language) else "ud"
        layout, files = Layout(conllx=own_labels), []
        for name in sorted(self._files.values()):  # the order of `udvalidate *.conllu`
            trees = map(self._counted, open_treebank(self._folder / name).sentences)
            files.append((name, Treebank(layout, trees)))
        reports = report_files(files, None if own_labels else language)
        checked_by = f"Checked by UD's validator, for the language {language}."
        if own_labels:
            checked_by = (
                "The labels are the project's own, so only the trees' structure is checked."
            )
        self._write(_extra(documents.REPORT_FILE), documents.validation_report(reports, checked_by))
        return [report for found in reports.values() for report in found]

    def _counted(self, tree: Tree) -> Tree:
        self._validated += 1
        self._run.progress(_WRITTEN + (1 - _WRITTEN) * self._validated / len(self._entries))
        return tree

    def _copy_model(self) -> IncludedModel | None:
        model = model_to_share(self._run) if self._order.with_model else None
        if model is None:
            return None
        with (
            model.file.open("rb") as stored,
            (self._folder / _extra(documents.MODEL_FILE)).open("wb") as copy,
        ):
            shutil.copyfileobj(stored, copy)
        learned = learned_hashes(model)
        held_out: list[Entry] = [*self._splits.get("dev", ()), *self._splits.get("test", ())]
        overlap = sum(not learned.isdisjoint(entry.hashes) for entry in held_out)
        return IncludedModel(model.number, model.sentences, overlap)

    def _description(self, model: IncludedModel | None) -> Description:
        people, given = contributors(self._entries), self._order.metadata
        author = self._run.job.requester
        names = [each.surname_first for each in people] or [surname_first(author) if author else ""]
        metadata = replace(
            given,
            since=self._first_ud_release,
            contributors=given.contributors or "; ".join(names),
            contact=given.contact or (author.email if author else ""),
        )
        earlier = self._project.releases.values_list("name", "created")
        return Description(
            project=self._project.name,
            name=self._order.name,
            day=timezone.localdate(),
            summary=given.summary,
            notes=self._order.notes,
            metadata=metadata_fields(metadata, self._order.licence, self._contents),
            earlier=[(name, timezone.localdate(made)) for name, made in earlier],
            contributors=people,
            sources=[(corpus.name, corpus.credit) for corpus in self._corpora],
            model=model,
            left_out=self._left_out,
        )

    @property
    def _first_ud_release(self) -> str:
        return self._order.metadata.since or next_ud_release(timezone.localdate())

    def _unmet(self) -> Iterator[str]:
        if any(corpus.has_own_labels for corpus in self._corpora):
            yield "The labels are the project's own, and not UD's."
        if not ud_language(self._project.language):
            yield f"UD lists no language with the code {self._project.language}."

    def _licence(self) -> str:
        own = self._order.licence or "No licence was stated for this release."
        credits = dict.fromkeys(corpus.credit for corpus in self._corpora if corpus.credit)
        return "\n\n".join([own, *(f"It includes {credit}" for credit in credits)])

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).write_bytes(f"{text.rstrip()}\n".encode())

    def _store_archive(self, release: Release) -> None:
        with tempfile.TemporaryFile() as packed:
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for file in sorted(filter(Path.is_file, self._folder.rglob("*"))):
                    archive.write(file, file.relative_to(self._folder.parent))
            release.size = packed.tell()
            packed.seek(0)
            release.sha256 = hashlib.file_digest(packed, "sha256").hexdigest()
            name = f"releases/{self._project.pk}/{uuid.uuid4().hex}.zip"
            release.file = default_storage.save(name, File(packed))


def _extra(name: str) -> str:
    return f"{documents.EXTRAS_FOLDER}/{name}"


def _entity_declarations(project: Project) -> dict[int, str]:
    """For each corpus that has coreference, the value of its `# global.Entity`."""
    declaring = project.sentences.filter(comments__contains="global.Entity")
    return {
        corpus: value
        for corpus, comments in declaring.values_list("corpus", "comments")
        if (value := Tree((), tuple(comments.split("\n"))).comment("global.Entity"))
    }


def _document_names(project: Project) -> dict[int, str]:
    """Each document's name by its id. Empty if no sentence has a `# newdoc` comment."""
    if not project.sentences.filter(comments__contains="# newdoc").exists():
        return {}
    return dict(Document.objects.filter(corpus__project=project).values_list("pk", "name"))
