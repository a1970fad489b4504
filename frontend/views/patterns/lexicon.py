"""The pages that list the approved data's words, and its relations by their tags."""

from django.http import HttpResponse
from django.urls import reverse

from annotator.queries.access import access_project
from annotator.queries.lexicon import (
    RELATION_KEYS,
    lexicon,
    relation_counts,
    relation_pattern,
    relation_table,
)
from annotator.queries.search import APPROVED
from frontend.views.base import SignedInRequest, page_of
from frontend.views.patterns.base import cluster_sheet, pattern_page, search_address

_FORMS_SHOWN = 12
_LONGEST_FILTER = 100


def words(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    start, ambiguous = _typed(request, "start"), "ambiguous" in request.GET
    page = page_of(request, lexicon(project, start, ambiguous=ambiguous), 100)

    def address(pattern: str, key: str = "") -> str:
        return search_address(project, q=pattern, status=APPROVED, view="lines", key1=key)

    rows = [
        (
            entry,
            address(entry.pattern(), "X.form"),
            [(form, n, address(entry.pattern(form))) for form, n in entry.forms[:_FORMS_SHOWN]],
        )
        for entry in page
    ]
    return pattern_page(request, project, "lexicon", page=page, rows=rows, start=start)


def relations(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    counts, relation = relation_counts(project), request.GET.get("relation", "")
    relation = relation if relation in dict(counts) else ""
    fields = {"q": relation_pattern(relation), "status": APPROVED}
    fields |= dict(zip(("key1", "key2"), RELATION_KEYS, strict=True))
    csv = f"{reverse('api:relations', args=[pk])}?{request.GET.urlencode()}&csv=true"
    sheet = cluster_sheet(
        relation_table(project, relation),
        csv,
        lambda head, tag: search_address(project, **fields, value1=head, value2=tag) + "#matches",
    )
    return pattern_page(
        request, project, "relations", counts=counts, relation=relation, sheet=sheet
    )


def _typed(request: SignedInRequest, name: str) -> str:
    return " ".join(request.GET.get(name, "").split())[:_LONGEST_FILTER]
