"""The page that searches a project's trees."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.nlp.errors import InputError
from annotator.nlp.search.clustering import cluster_table
from annotator.nlp.search.labels import ENHANCED
from annotator.nlp.search.plain_words import as_grew, is_plain, readings
from annotator.search.queries.search import Result, Search, Totals
from frontend.drawings import Drawing, drawing_of
from frontend.pages import SignedInRequest, checked
from frontend.search.forms import SearchForm
from frontend.search.views.base import cluster_card, pattern_page, search_address

_TREES_A_PAGE, _LINES_A_PAGE = 10, 50
_CLUSTERS_SHOWN = 100
_EXAMPLES = (
    ("A verb and its subject", "pattern { V [upos=VERB]; V -[1=nsubj]-> S }", ""),
    (
        "Verbs without one",
        "pattern { V [upos=VERB, VerbForm=Fin] }\nwithout { V -[1=nsubj|csubj]-> * }",
        "",
    ),
    ("The order of subject, verb and object", "pattern { V -[nsubj]-> S; V -[obj]-> O }", "V#S#O"),
    ("The words that are auxiliaries", "pattern { X [upos=AUX] }", "X.lemma"),
    ("Words by their ending", "pattern { X [form=/.*ing/i] }", "X.upos"),
    ("Adjectives that do not agree", "pattern { N -[amod]-> A; N.Number <> A.Number }", ""),
    ("Two subjects", "pattern { V -[1=nsubj]-> A; V -[1=nsubj]-> B; A << B }", ""),
    ("Arcs that cross", "pattern { e: A -> B; f: C -> D; e >< f; B << D }", "e.label"),
)


@dataclass(frozen=True)
class Card:
    result: Result

    @property
    def drawing(self) -> Drawing:
        hit = self.result.hit
        basic = (edge for edge in hit.edges.values() if not edge[1].startswith(ENHANCED))
        return {
            **drawing_of(self.result.tree, hit.nodes.values()),
            "arcs": [dependent for _, _, dependent in basic],
        }

    @property
    def word(self) -> str:
        """The one that the editor opens on."""
        return next((id for id in self.result.hit.nodes.values() if id != "0"), "1")

    @property
    def named_words(self) -> list[tuple[str, str]]:
        forms = {token.id: token.form for token in self.result.tree.tokens}
        return [(name, forms.get(id, "the anchor")) for name, id in self.result.hit.nodes.items()]


def search(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    form = SearchForm(project, request.GET)
    context: dict[str, Any] = {"form": form}
    try:
        fields = checked(form)
        if fields["q"]:
            context |= _results(request, project, fields)
    except InputError as error:
        context["error"] = str(error)
    examples = [(title, q, search_address(project, q=q, key1=key)) for title, q, key in _EXAMPLES]
    return pattern_page(request, project, "search", examples=examples, **context)


def _results(request: SignedInRequest, project: Project, fields: dict[str, Any]) -> dict[str, Any]:
    found, totals = Search.from_fields(project, fields), Totals()
    size = _LINES_A_PAGE if fields["view"] else _TREES_A_PAGE
    asked = request.GET.get("page", "")[:9]
    number = max(int(asked), 1) if asked.isdecimal() else 1
    results = found.page((number - 1) * size, size, totals)
    page = Paginator(range(totals.matches), size).get_page(number)
    if page.number != number:
        results = found.page((page.number - 1) * size, size)
    export = f"{reverse('api:search-export', args=[project.pk])}?{request.GET.urlencode()}&to="
    names = [name for name in found.request.node_names if name.isidentifier()]
    return {
        "cards": [Card(result) for result in results],
        "page": page,
        "totals": totals,
        "export": export,
        "is_plain": is_plain(fields["q"]),
        "chosen": [fields[name] for name in ("value1", "value2") if fields[name]],
        "table_card": found.keys and _clusters(project, fields, totals, f"{export}clusters"),
        "keys": _likely_keys(names, found.request.pattern.edge_names),
        "draft_rule": f"{_as_pattern(project, fields)}\ncommands {{  }}",
    }


def _as_pattern(project: Project, fields: dict[str, Any]) -> str:
    """For a rule. Of the ways to cut plain words into tokens, it takes the first that is found."""
    if not is_plain(fields["q"]):
        return fields["q"]
    ways = [as_grew(words) for words in readings(fields["q"])]
    searches = (
        Search.from_fields(project, fields | {"q": q, "key1": "", "key2": ""}) for q in ways
    )
    found = (q for q, search in zip(ways, searches, strict=True) if search.page(0, 1))
    return next(found, ways[0]) if len(ways) > 1 else ways[0]


def _clusters(project: Project, fields: dict[str, Any], totals: Totals, csv_address: str) -> Any:
    numbers = [number for number in (1, 2) if fields[f"key{number}"]]

    def address(*values: str) -> str:
        chosen = {f"value{number}": value for number, value in zip(numbers, values, strict=False)}
        return search_address(project, **fields | chosen) + "#matches"

    keys = [fields[f"key{number}"] for number in numbers]
    return cluster_card(cluster_table(totals.clusters, keys, _CLUSTERS_SHOWN), csv_address, address)


def _likely_keys(nodes: list[str], edges: list[str]) -> list[str]:
    keys = [f"{name}.{feature}" for name in nodes for feature in ("upos", "lemma", "deprel")]
    keys += [f"{name}.{feature}" for name in edges for feature in ("label", "length")]
    return [*keys, "#".join(nodes)] if len(nodes) > 1 else keys
