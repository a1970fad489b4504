"""A year's models beside the first day's: their space, one edit to dev, and the overview.

One model is really trained and scored. The others are rows that copy it, each with one more
learned text, and those that thinning keeps get copies of all its parses and scores.
"""

import argparse
import time
from pathlib import Path
from typing import Any

from benchmarks.dashboard import milliseconds, start_site
from benchmarks.tables import print_heading, print_row

TABLES = ("parsermodel", "heldoutparses", "evaluation", "snapshot")


def build_project(member: Any, files: list[Path], held_out: int) -> tuple[int, int]:
    """Returns the project, and its dev corpus."""
    from annotator.nlp.treebank.reading import read_file

    trees = list({tree.text_hash: tree for file in files for tree in read_file(file)}.values())
    project = member.new_project(training_seconds=3, encoder="none")
    dev = member.upload(project, trees[:held_out], "dev")
    member.upload(project, trees[held_out : 2 * held_out], "test")
    member.upload(project, trees[2 * held_out :][:100], "train")
    run_jobs(member, "update")
    return project, dev


def run_jobs(member: Any, kind: str) -> float:
    """The CPU seconds of the waiting jobs of one kind. Others are dropped."""
    from annotator.jobs.models import Job, JobState
    from tests.in_process import run_one_job

    started = time.process_time()
    while True:
        Job.objects.filter(state=JobState.PENDING).exclude(kind=kind).delete()
        if not run_one_job():
            return time.process_time() - started


def add_models(project_id: int, count: int) -> None:
    from annotator.accounts.models import Project
    from annotator.db.packing import pack
    from annotator.learning.actions.history import thin_history
    from annotator.learning.models import ModelKind, ParserModel
    from annotator.learning.queries.lineage import history_of

    project = Project.objects.get(pk=project_id)
    first = ParserModel.objects.get()
    shared = ParserModel.objects.values().get() | {"kind": ModelKind.UPDATE, "file": ""}
    ParserModel.objects.bulk_create(
        ParserModel(
            **shared
            | {"id": first.pk + step, "number": 1 + step, "corrected_words": 20 * step}
            | dict.fromkeys(("parent_id", "ancestor_id"), first.pk + step - 1)
            | {"packed_new_hashes": pack([f"{hash(str(step)) % 2**64:016x}"])}
        )
        for step in range(1, count)
    )
    thin_history(project)
    rows: list[Any] = [*first.held_out_parses.all(), *first.evaluations.all()]
    for model in history_of(project).exclude(pk=first.pk):
        for row in rows:
            row.pk, row.model = None, model
            row.save()


def megabytes() -> float:
    from django.db import connection

    names = ", ".join(f"'annotator_{table}'" for table in TABLES)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) "
            f"WHERE tbl_name IN ({names})"
        )
        return cursor.fetchone()[0] / 1e6


def measure(member: Any, project: int, sentence: int) -> list[str]:
    from annotator.learning.queries.lineage import history_of

    member.edit(sentence, 1, deprel="dep")
    seconds = run_jobs(member, "rescore")
    overview = f"/projects/{project}/accuracy/"
    return [
        str(history_of(project).count()),
        f"{megabytes():.1f}",
        f"{seconds:.2f}",
        f"{len(member.browser.get(overview).content) / 1000:.0f}",
        f"{milliseconds(member, overview):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="treebanks")
    parser.add_argument("--models", type=int, default=16_000)
    parser.add_argument("--held-out", type=int, default=2000, help="sentences, of dev and of test")
    options = parser.parse_args()
    member = start_site()
    project, dev = build_project(member, options.files, options.held_out)
    from annotator.nlp.treebank.reading import read_sentence

    ids = member.sentence_ids(dev)[:30]
    first, second, *_ = (
        pk for pk in ids if read_sentence(member.open(pk)["conllu"]).words[0].head != "0"
    )
    print_heading("Models", "Kept", "MB", "One edit to dev, CPU-s", "Overview, kB", "Overview, ms")
    print_row("1", *measure(member, project, first))
    add_models(project, options.models)
    print_row(f"{options.models:,}", *measure(member, project, second))


if __name__ == "__main__":
    main()
