"""What the pages under Search share."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.urls import reverse

from annotator.accounts.models import Project, Role
from annotator.accounts.queries import role_in
from annotator.learning.queries.cascades import KEEPER
from annotator.nlp.search.clustering import ALL
from annotator.nlp.tables.table import Table
from annotator.nlp.tables.text import figure
from frontend.pages import SignedInRequest, project_page
from frontend.tables import Figure, Line, TableCard


def pattern_page(
    request: SignedInRequest, project: Project, tab: str, template: str = "", **context: Any
) -> HttpResponse:
    role = role_in(project, request.user) or Role.VIEWER
    context |= {"tab": tab, "may_keep_rules": role >= KEEPER}
    return project_page(request, project, "search", f"search/{template or tab}.html", **context)


def search_address(project: Project, **fields: Any) -> str:
    given = {name: value for name, value in fields.items() if value}
    return f"{reverse('search', args=[project.pk])}?{urlencode(given)}"


def cluster_card(table: Table, csv_address: str, address: Callable[[str, str], str]) -> TableCard:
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
    return TableCard(table, lines, csv_address, None)
