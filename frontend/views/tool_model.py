"""One converter or detector: its report and rules, applying it, and its cases for a person."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from annotator.models.learned_tools import CaseKind, Tool, ToolModel
from annotator.nlp.analysis.table import Table
from annotator.nlp.patterns.hits import concordance_line
from annotator.nlp.zerosubjects.modes import MODES
from annotator.queries.batches import batches_of
from annotator.queries.tools.cases import open_cases
from annotator.queries.tools.trained import access_tool_model, report_of, rules_of
from frontend.views.base import SignedInRequest, page_of, project_page, unless_done
from frontend.views.sheets import Sheet, sheet_of
from frontend.views.tool_training import TITLES, origin_of

_TABS = {"report": "Report", "rules": "Rules", "apply": "Apply", "doubts": "Doubtful cases"}
_DETECTOR_TABS = _TABS | {"suspects": "Likely errors", "impersonal": "Impersonal verbs"}
_CASE_KINDS = {"doubts": CaseKind.DOUBT, "suspects": CaseKind.SUSPECT}


def tool_model(request: SignedInRequest, pk: int) -> HttpResponse:
    model = access_tool_model(request.user, pk)
    project, tabs = model.project, _TABS if model.tool == Tool.RETAG else _DETECTOR_TABS
    tab = request.GET.get("tab", "")
    tab = tab if tab in tabs and model.is_trained else "report"
    return project_page(
        request,
        project,
        "lab",
        f"tools/{'cases' if tab in _CASE_KINDS else tab}.html",
        model=model,
        title=TITLES[model.tool],
        origin=origin_of(project, model),
        tabs=tabs,
        tab=tab,
        jobs=unless_done(model.job),
        **_contents(request, model, tab),
    )


def _contents(request: SignedInRequest, model: ToolModel, tab: str) -> dict[str, Any]:
    if tab == "rules":
        [table], sought = rules_of(model), request.GET.get("q", "").strip()
        rows = [row for row in table.rows if sought in f"{row.label} {row.cells[0].value}"]
        page = page_of(request, rows, 100)
        return {"page": page, "sheet": _sheet(model, replace(table, rows=list(page)))}
    if tab == "apply":
        batches = batches_of(model.project).filter(tool_model=model)
        return {"corpora": model.project.corpora.ready(), "modes": MODES, "batches": batches}
    if kind := _CASE_KINDS.get(tab):
        confirmed = "confirmed" in request.GET
        page = page_of(request, open_cases(model, kind, confirmed=confirmed), 25)
        cards = [(case, concordance_line(case.tree, [str(case.row.word)])) for case in page]
        return {"page": page, "cards": cards, "confirmed": confirmed}
    return {"sheets": [_sheet(model, table) for table in report_of(model)]}


def _sheet(model: ToolModel, table: Table) -> Sheet:
    return sheet_of(table, f"{reverse('api:tool-csv', args=[model.pk])}?")
