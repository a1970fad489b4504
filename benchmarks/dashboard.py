"""How long the accuracy pages take with 500 evaluations, beside the same pages with a few."""

import argparse
import os
import time
from pathlib import Path
from statistics import median
from typing import Any

import django

from benchmarks.tables import print_heading, print_row

EVALUATIONS = 500
REPEATS = 3
PAGES = {
    "Overview": "accuracy/",
    "Scores": "analyses/scores/",
    "Relations": "analyses/relations/",
    "Parts of speech": "analyses/words/",
    "Tree shape": "analyses/structure/",
    "Tagger": "analyses/tagger/",
    "Learning curve": "analyses/curve/",
    "Effort": "analyses/effort/",
    "Compare (computed)": "analyses/compare/",
    "Sentences (computed)": "analyses/relations/sentences/?table=relations&row=obl&column=F",
    "Profiles (computed)": "analyses/profile/",
    "Similarity (computed)": "analyses/similarity/",
}


def build_project(member: Any, italian: Path) -> int:
    """A briefly trained model, with real scores and breakdowns on both test files."""
    from annotator.nlp.treebank.reading import read_file

    project = member.new_project(language="it", training_seconds=5, encoder="none")
    member.upload(project, italian / "general-train.conllu", "train")
    member.upload(project, italian / "general-test.conllu", "test")
    member.upload(project, italian / "legal-test.conllu", "test", domain="legal")
    legal = read_file(italian / "legal-train.conllu")
    corpus = member.upload(project, [tree.without_annotation() for tree in legal], domain="legal")
    member.approve_all(member.sentences(corpus), legal)
    member.work()
    return project


def add_models(project: int) -> None:
    """Copies of the serving model, with their breakdowns, along a rising curve."""
    from annotator.learning.models import Evaluation, ParserModel

    model = ParserModel.objects.filter(project=project).latest("pk")
    evaluations = list(model.evaluations.all())
    while Evaluation.objects.count() < EVALUATIONS:
        model.pk, model.number = None, model.number + 1
        model.corrected_words += 100
        model.save()
        for evaluation in evaluations:
            evaluation.pk, evaluation.model = None, model
            evaluation.scores["LAS"] += (95 - evaluation.scores["LAS"]) / 200
            evaluation.save()


def milliseconds(member: Any, address: str) -> float:
    """The median CPU time from the request to the whole page."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        response = member.browser.get(address)
        times.append(1000 * (time.process_time() - start))
        assert response.status_code == 200, address
    return median(times)


def start_site() -> Any:
    """An empty installation in this process. Returns its one user."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throw-away data folder
    os.environ["TREEMEND_ALLOWED_HOSTS"] = "testserver"
    django.setup()
    from django.core.management import call_command

    from annotator.nlp.parsing.threads import use_threads
    from tests.in_process import Member

    use_threads(1)
    call_command("migrate", verbosity=0)
    return Member("benchmark")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    italian = options.parse_args().data / "italian"
    member = start_site()
    project = build_project(member, italian)
    addresses = {name: f"/projects/{project}/{path}" for name, path in PAGES.items()}
    few = len(member.evaluations(project))
    before = {name: milliseconds(member, address) for name, address in addresses.items()}
    add_models(project)
    print_heading(
        "Page", f"{few} evaluations, ms", f"{len(member.evaluations(project))}, ms", "Ratio"
    )
    for name, address in addresses.items():
        after = milliseconds(member, address)
        print_row(name, f"{before[name]:.0f}", f"{after:.0f}", f"{after / before[name]:.1f}")


if __name__ == "__main__":
    main()
