"""A project's converters and detectors, with their tables."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.classifiers.models import ToolModel
from annotator.db.packing import unpack
from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Table

TRAINER = Role.MANAGER


def tool_models(project: Project, tool: str) -> QuerySet[ToolModel]:
    kept = project.tool_models.filter(tool=tool, removed=False)
    return kept.select_related("job", "author").defer("packed_rules", "packed_report")


def access_tool_model(user: User, pk: int, need: Role = Role.VIEWER) -> ToolModel:
    model = get_object_or_404(ToolModel.objects.select_related("project"), pk=pk, removed=False)
    require_role(model.project, user, need)
    return model


def require_trained(model: ToolModel) -> None:
    if not model.is_trained:
        cure = "Wait for its job." if model.is_busy else "Its job stopped, so train another."
        raise InputError(f"{model} is not trained. {cure}")


def report_of(model: ToolModel) -> list[Table]:
    return _tables(model.packed_report)


def rules_of(model: ToolModel) -> list[Table]:
    """The table of a model's rules, or no table until its training ends."""
    return _tables(model.packed_rules)


def _tables(packed: bytes | memoryview) -> list[Table]:
    return [Table.from_json(table) for table in unpack(packed)] if packed else []
