"""The Git tab: the link to a repository, its syncs and its conflicts."""

from typing import NamedTuple

from django.http import HttpResponse

from annotator.accounts.models import AllowedHost
from annotator.accounts.queries import access_project
from annotator.batches.queries.batches import batches_of
from annotator.corpora.models import Origin
from annotator.nlp.treebank.reading import read_text
from annotator.publishing.models import Schedule, SyncedSentence
from annotator.publishing.queries.repositories import (
    conflicts_of,
    credentials_of,
    deploy_key_of,
    repository_of,
)
from frontend.drawings import TreePair, tree_pair
from frontend.pages import SignedInRequest, page_of, project_page, unless_done


class Card(NamedTuple):
    conflict: SyncedSentence
    pair: TreePair | None
    their_texts: list[str]  # where git divides the text differently


def git(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    context = {"schedules": Schedule.choices, "hosts": AllowedHost.objects.order_by("name")}
    if repository := repository_of(project):
        page = page_of(request, conflicts_of(repository), 20)
        return project_page(
            request,
            project,
            "corpora",
            "publishing/git.html",
            repository=repository,
            jobs=unless_done(repository.job),
            files=repository.files.select_related("corpus"),
            page=page,
            cards=[_card(conflict) for conflict in page],
            batches=batches_of(project).filter(origin=Origin.GIT)[:10],
            has_token=bool(credentials_of(repository).password),
            deploy_key=deploy_key_of(repository),
            **context,
        )
    return project_page(request, project, "corpora", "publishing/git.html", **context)


def _card(conflict: SyncedSentence) -> Card:
    theirs = read_text(conflict.upstream) if conflict.upstream else []
    sentence = conflict.sentence
    if len(theirs) != 1:
        return Card(conflict, None, [tree.text for tree in theirs])
    ours = sentence.saved_tree
    if ours == theirs[0] and sentence.approved:  # the conflict is with the tree beneath a draft
        ours = sentence.approved.tree
    return Card(conflict, tree_pair(("Here", "In git"), ours, theirs[0]), [])
