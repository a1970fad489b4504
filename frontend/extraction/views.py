"""The list of topics, and the page that takes one from marks to a table, a step at a time."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.extraction.models import RankingMethod, Topic
from annotator.extraction.queries import topics
from annotator.extraction.queries.exploring import MOST_LISTED, Exploration
from annotator.extraction.queries.retrieving import Ranking
from annotator.extraction.queries.rows import FactTable
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.contexts import POSITIONS
from frontend.pages import SignedInRequest, page_of, project_page

Context = dict[str, Any]
_PAGE = 25
_TERMS_PAGE = 60


def topic_list(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return _page(request, project, "topics", topics=topics.listed_topics(project))


def topic_page(request: SignedInRequest, pk: int) -> HttpResponse:
    topic = topics.access_topic(request.user, pk)
    step = request.GET.get("step", "mark")
    if step not in _STEPS:
        raise Http404
    steps = [(name, title) for name, (title, _) in _STEPS.items()]
    following = steps[list(_STEPS).index(step) + 1 :]
    shared = {
        "topic": topic,
        "step": step,
        "steps": steps,
        "following": following[0] if following else None,
        "marks": topics.mark_counts(topic),
        "left_out": topic.left_out.all(),
    }
    try:
        return _page(request, topic.project, step, **shared, **_STEPS[step][1](request, topic))
    except InputError as error:
        return _page(request, topic.project, "step", **shared, refusal=str(error))


def _page(request: SignedInRequest, project: Project, name: str, **context: Any) -> HttpResponse:
    context["corpora"] = project.corpora.ready()
    return project_page(request, project, "lab", f"extraction/{name}.html", **context)


def _mark(request: SignedInRequest, topic: Topic) -> Context:
    relevant = {"yes": True, "no": False}.get(request.GET.get("marked", ""))
    containing = request.GET.get("q", "").replace("\0", "")[:1000]
    return {"page": page_of(request, topics.sentences_to_mark(topic, containing, relevant), _PAGE)}


def _query(request: SignedInRequest, topic: Topic) -> Context:
    ranking = Ranking(topic)
    return {
        "page": page_of(request, ranking.terms, _TERMS_PAGE),
        "in_query": sum(term.in_query for term in ranking.terms),
        "background": ranking.background,
    }


def _rank(request: SignedInRequest, topic: Topic) -> Context:
    ranking = Ranking(topic)
    hidden = ranking.sample.marks if "unmarked" in request.GET else {}
    ranks = [rank for rank, place in enumerate(ranking.order.tolist()) if place not in hidden]
    page = page_of(request, ranks, _PAGE)
    rows = ranking.rows(list(page))
    return {"ranking": ranking, "page": page, "rows": rows, "methods": RankingMethod.choices}


def _explore(request: SignedInRequest, topic: Topic) -> Context:
    exploration = Exploration(topic, every_word="every_word" in request.GET)
    contexts, view = exploration.contexts, request.GET.get("view", "pairs")
    shown: Context = {"retrieved": exploration.retrieved, "view": view}
    if view == "collocations":
        commonest = contexts.commonest(MOST_LISTED)
        pivot = request.GET.get("pivot", "").strip() or "".join(commonest[:1])
        rows = [
            (each.term, list(zip(POSITIONS, each.counts, strict=True)))
            for each in contexts.collocates(pivot, MOST_LISTED)
        ]
        return shown | {"pivot": pivot, "pivots": commonest, "positions": POSITIONS, "rows": rows}
    if view == "sequences":
        return shown | {"sequences": exploration.sequences()}
    by_association = request.GET.get("by") == "association"
    terms = exploration.matrix_terms(by_association=by_association)
    pairs = contexts.strongest_pairs(MOST_LISTED, by_association=by_association)
    matrix = list(zip(terms, contexts.matrix(terms), strict=True))
    return shown | {"by_association": by_association, "pairs": pairs, "matrix": matrix}


def _rules(request: SignedInRequest, topic: Topic) -> Context:
    rules = list(topic.rules.all())
    edited = next((rule for rule in rules if str(rule.pk) == request.GET.get("edit")), None)
    return {"rules": rules, "edited": edited, "classes": topic.project.word_classes.all()}


def _table(request: SignedInRequest, topic: Topic) -> Context:
    table = FactTable(topic)
    rule = next((each.pk for each in table.rules if str(each.pk) == request.GET.get("rule")), None)
    page = page_of(request, table.select(request.GET.get("status", ""), rule), _PAGE)
    documents = topics.sentences_of(topic).values("document").distinct().count()
    rows = table.rows(list(page))
    return {"table": table, "rule": rule, "page": page, "rows": rows, "documents": documents}


_STEPS: dict[str, tuple[str, Callable[[SignedInRequest, Topic], Context]]] = {
    "mark": ("Mark", _mark),
    "query": ("Query", _query),
    "rank": ("Rank", _rank),
    "explore": ("Explore", _explore),
    "rules": ("Rules", _rules),
    "table": ("Table", _table),
}
