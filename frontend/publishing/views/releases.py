"""The pages of releases: the list, one release, and two compared."""

from collections import Counter
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.models import Sentence
from annotator.corpora.queries.datasets import gold_counts
from annotator.jobs import kinds
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.comparison import KINDS, Fate
from annotator.nlp.publishing.documents import REPORT_FILE
from annotator.nlp.publishing.statistics import statistics_tables, total_of
from annotator.nlp.treebank.reading import read_sentence
from annotator.publishing.actions.releases import ReleaseOrder, request_release
from annotator.publishing.queries.releases import (
    access_release,
    access_two,
    compare_releases,
    read_member,
    releases_of,
)
from frontend.drawings import TreePair, tree_pair
from frontend.pages import SignedInRequest, page_of, project_page, role_to_post
from frontend.publishing.forms import MetadataForm, ReleaseForm
from frontend.tables import table_card

_REPORT_LINES = 200


class Card(NamedTuple):
    fate: Fate
    text: str
    pair: TreePair | None
    still_exists: bool


def releases(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    form = ReleaseForm(project, request.POST or None)
    metadata = MetadataForm(project, request.POST or None)
    if form.is_valid() and metadata.is_valid():
        chosen = form.cleaned_data
        chosen["corpora"] = [corpus.pk for corpus in chosen["corpora"]]
        order = ReleaseOrder.from_json(chosen | {"metadata": metadata.given()})
        try:
            request_release(project, request.user, order)
            return redirect("releases", pk)
        except InputError as error:
            form.add_error(None, str(error))
    return project_page(
        request,
        project,
        "corpora",
        "publishing/releases.html",
        form=form,
        metadata=metadata,
        jobs=unfinished_jobs(project, kinds.RELEASE),
        releases=releases_of(project),
        gold=gold_counts(project),
    )


def release(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = access_release(request.user, pk)
    tables = statistics_tables({**shown.statistics, "all": total_of(shown.statistics)})
    report = read_member(shown, REPORT_FILE).splitlines()
    return project_page(
        request,
        shown.project,
        "corpora",
        "publishing/release.html",
        tab="releases",
        release=shown,
        others=releases_of(shown.project).exclude(pk=pk),
        table_cards=[table_card(table, "") for table in tables],
        readme=read_member(shown, "README.md"),
        report="\n".join(report[:_REPORT_LINES]),
        more_lines=max(0, len(report) - _REPORT_LINES),
    )


def comparison(request: SignedInRequest, pk: int, other: int) -> HttpResponse:
    older, newer = access_two(request.user, pk, other)
    fates = compare_releases(older, newer)
    counts = Counter(fate.kind for fate in fates)
    kind = request.GET.get("kind") or next((kind for kind in KINDS if counts[kind]), "")
    page = page_of(request, [fate for fate in fates if fate.kind == kind], 20)
    present = Sentence.objects.visible().filter(pk__in=[fate.sentence for fate in page])
    ids = set(present.values_list("pk", flat=True))
    totals = {
        f"From {older}": total_of(older.statistics),
        f"To {newer}": total_of(newer.statistics),
    }
    return project_page(
        request,
        older.project,
        "corpora",
        "publishing/comparison.html",
        tab="releases",
        older=older,
        newer=newer,
        table_cards=[table_card(table, "") for table in statistics_tables(totals, difference=True)],
        tabs=[(name, title, counts[name]) for name, title in KINDS.items() if counts[name]],
        kind=kind,
        page=page,
        cards=[_card(fate, (older.name, newer.name), fate.sentence in ids) for fate in page],
    )


def _card(fate: Fate, names: tuple[str, str], still_exists: bool) -> Card:
    trees = [read_sentence(each.conllu) for each in (fate.before, fate.after) if each]
    pair = tree_pair(names, trees[0], trees[1]) if fate.kind == "changed" else None
    return Card(fate, trees[-1].text, pair, still_exists)
