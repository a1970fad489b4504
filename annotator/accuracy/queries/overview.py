"""Every project in one table, for administrators."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied

from annotator.accounts.models import Project, User
from annotator.accounts.queries import visible_projects
from annotator.accuracy.queries.curves import learning_curves
from annotator.accuracy.queries.effort import first_approvals
from annotator.nlp.accuracy.effort import CORRECTIONS, TIME, correction_cells, time_cells
from annotator.nlp.tables.table import Cell, Chart, Row, Table

_COLUMNS = ("LAS", "Sentences corrected", "Words", "Corrections", CORRECTIONS, "Minutes", TIME)


def projects_to_oversee(user: User) -> list[Project]:
    if not user.is_superuser:
        raise PermissionDenied("Only administrators see all projects.")
    return list(visible_projects(user).order_by("name"))


def overview_table(projects: Iterable[Project]) -> Table:
    note = "LAS is the serving model's. The rest counts work up to each sentence's first approval."
    rows, chart = (
        [_row(project) for project in projects],
        Chart("dots", [CORRECTIONS], CORRECTIONS),
    )
    return Table(
        "projects", "All projects", note, "Project", _COLUMNS, rows, chart, closed=_COLUMNS
    )


def _row(project: Project) -> Row:
    efforts = [approval.effort for approval in first_approvals(project)]
    cells = [*correction_cells(efforts), *time_cells(efforts)[1:]]
    for curve in learning_curves(project):
        if result := curve.of_model(project.serving_id):
            note = f"model {result.number} on {curve.name}"
            return Row(project.name, [Cell(float(result.scores["LAS"])), *cells], note=note)
    return Row(project.name, [Cell(None), *cells], note="no scores yet")
