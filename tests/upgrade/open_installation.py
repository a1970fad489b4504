"""Upgrades or restores the installation in TREEMEND_DATA_DIR, and reports what its API then says.

python -m tests.upgrade.open_installation FIXTURE_FOLDER (setup | restore FILE)
"""

import hashlib
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

django.setup()

from annotator.corpora.models import Sentence  # noqa: E402
from annotator.corpora.queries.state import current_state  # noqa: E402
from annotator.jobs.models import Job  # noqa: E402
from tests.in_process import Member, training_trees  # noqa: E402
from tests.samples import conllu  # noqa: E402

PAGES = "corpora accuracy models releases rewrite audits team settings".split()


def fault_case(root, project, corpus):
    return {
        "sentences": [[row["status"], row["split"]] for row in root.sentences(corpus)],
        "export": root.export(corpus, "status=approved"),
        "training": conllu(*training_trees(project)),
        "jobs": sorted(job["kind"] for job in root.jobs(project, state="pending")),
    }


def main(folder, *command):
    old = json.loads((folder / "answers.json").read_text())
    call_command(*command)
    with closing(sqlite3.connect(folder / "upgraded.sqlite3")) as copy:
        connection.connection.backup(copy)
    root, project = Member("root", is_superuser=True), old["project"]
    release = root.browser.get(f"/api/v1/releases/{old['release'][0]}/download/").getvalue()
    report = {
        "exports": {path: root.send("GET", path).text for path in old["exports"]},
        "release": [old["release"][0], hashlib.sha256(release).hexdigest()],
        "serving": root.serving(project)["id"],
        "pages": {p: root.browser.get(f"/projects/{project}/{p}/").status_code for p in PAGES},
        "faults": {name: fault_case(root, **ids) for name, ids in old["faults"].items()},
        "states follow from histories": all(
            (state.status, state.gold and state.gold.revision.pk) == (row.status, row.approved_id)
            for row in Sentence.objects.all()
            for state in [current_state(row)]
        ),
    }
    Job.objects.filter(state="pending").exclude(project=project).delete()
    root.result(old["waiting import"])
    report["imported"] = root.export(old["waiting import"]["id"])
    parsed = root.result(root.post(f"projects/{project}/parse/", {"text": "dog1 chases cat1"}))
    report["parsed"] = parsed["conllu"]
    (folder / "report.json").write_text(json.dumps(report))


main(Path(sys.argv[1]), *sys.argv[2:])
