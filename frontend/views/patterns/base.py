"""What the pages under Search share."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.urls import reverse

from annotator.models import Project, Role
from annotator.nlp.analysis.table import Table
from annotator.nlp.analysis.table_text import figure
from annotator.nlp.patterns.clustering import ALL
from annotator.queries.access import role_in
from annotator.queries.cascades import KEEPER
from frontend.views.base import SignedInRequest, project_page
from frontend.views.sheets import Figure, Line, Sheet


def pattern_page(
    request: SignedInRequest, project: Project, tab: str, template: str = "", **context: Any
) -> HttpResponse:
    role = role_in(project, request.user) or Role.VIEWER
    context |= {"tab": tab, "may_keep_rules": role >= KEEPER}
    return project_page(request, project, "search", f"patterns/{template or tab}.html", **context)


def search_address(project: Project, **fields: Any) -> str:
    given = {name: value for name, value in fields.items() if value}
    return f"{reverse('search', args=[project.pk])}?{urlencode(given)}"


def cluster_sheet(table: Table, csv_address: str, address: Callable[[str, str], str]) -> Sheet:
    """`address` leads to the matches with a row's value and a column's, which may be empty."""
    lines = []
    for row in table.rows:
        figures = [
            Figure(
                figure(cell, table.decimals), "", address(row.label, "" if name == ALL else name)
            )
            if cell.value
            else Figure("", "", "")
            for name, cell in zip(table.columns, row.cells, strict=True)
        ]
        lines.append(Line(row, figures))
    return Sheet(table, lines, csv_address, None)
