"""One converter or detector: its report and rules, applying it, and its cases for a person."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from annotator.batches.queries.batches import batches_of
from annotator.classifiers.models import CaseKind, ToolModel
from annotator.classifiers.queries.cases import open_cases
from annotator.classifiers.queries.trained import access_tool_model, report_of, rules_of
from annotator.classifiers.tools import tool_of
from annotator.nlp.search.hits import concordance_line
from annotator.nlp.tables.table import Table
from frontend.classifiers.views.tool_training import origin_of
from frontend.pages import SignedInRequest, page_of, project_page, unless_done
from frontend.tables import TableCard, table_card

_TABS = {
    "report": ("Report", "classifiers/report.html"),
    "rules": ("Rules", "classifiers/rules.html"),
    "apply": ("Apply", "classifiers/apply.html"),
    "doubts": ("Doubtful cases", "classifiers/cases.html"),
}
_CASE_KINDS = {"doubts": CaseKind.DOUBT, "suspects": CaseKind.SUSPECT}


def tool_model(request: SignedInRequest, pk: int) -> HttpResponse:
    model = access_tool_model(request.user, pk)
    project, tool = model.project, tool_of(model)
    tabs = {**_TABS, **tool.tabs}
    tab = request.GET.get("tab", "")
    tab = tab if tab in tabs and model.is_trained else "report"
    return project_page(
        request,
        project,
        "lab",
        tabs[tab][1],
        model=model,
        title=tool.title,
        origin=origin_of(project, model),
        tabs={name: title for name, (title, _) in tabs.items()},
        tab=tab,
        jobs=unless_done(model.job),
        **_contents(request, model, tab),
    )


def _contents(request: SignedInRequest, model: ToolModel, tab: str) -> dict[str, Any]:
    if tab == "rules":
        [table], sought = rules_of(model), request.GET.get("q", "").strip()
        rows = [row for row in table.rows if sought in f"{row.label} {row.cells[0].value}"]
        page = page_of(request, rows, 100)
        return {"page": page, "table_card": _table_card(model, replace(table, rows=list(page)))}
    if tab == "apply":
        batches = batches_of(model.project).filter(tool_model=model)
        return {
            "corpora": model.project.corpora.ready(),
            "modes": tool_of(model).modes,
            "batches": batches,
        }
    if kind := _CASE_KINDS.get(tab):
        confirmed = "confirmed" in request.GET
        page = page_of(request, open_cases(model, kind, confirmed=confirmed), 25)
        cards = [(case, concordance_line(case.tree, [str(case.row.word)])) for case in page]
        return {"page": page, "cards": cards, "confirmed": confirmed}
    return {"table_cards": [_table_card(model, table) for table in report_of(model)]}


def _table_card(model: ToolModel, table: Table) -> TableCard:
    return table_card(table, f"{reverse('api:tool-csv', args=[model.pk])}?")
