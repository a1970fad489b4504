"""The pages that list the approved data's words, and its relations by their tags."""

from django.http import HttpResponse
from django.urls import reverse

from annotator.accounts.queries import access_project
from annotator.nlp.search.clustering import UNDEFINED
from annotator.search.queries.lexicon import (
    NO_TAG,
    RELATION_KEYS,
    lexicon,
    relation_counts,
    relation_pattern,
    relation_table,
)
from annotator.search.queries.search import APPROVED
from frontend.pages import SignedInRequest, page_of
from frontend.search.views.base import cluster_card, pattern_page, search_address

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

    def address(*tags: str) -> str:
        head, dependent = (UNDEFINED if tag == NO_TAG else tag for tag in tags)
        return search_address(project, **fields, value1=head, value2=dependent) + "#matches"

    table_card = cluster_card(relation_table(project, relation), csv, address)
    return pattern_page(
        request, project, "relations", counts=counts, relation=relation, table_card=table_card
    )


def _typed(request: SignedInRequest, name: str) -> str:
    return " ".join(request.GET.get(name, "").split())[:_LONGEST_FILTER]
