"""Routes for what tagset converters and zero-subject detectors share."""

from django.urls import path

from annotator.classifiers.models import CaseKind
from api.classifiers import cases, tool_models

urlpatterns = [
    path("tool-models/<int:pk>/", tool_models.ToolModelEndpoint.as_view(), name="tool-model"),
    path(
        "tool-models/<int:pk>/tables/",
        tool_models.TablesEndpoint.as_view(),
        name="tool-model-tables",
    ),
    path("tool-models/<int:pk>/csv/", tool_models.CsvEndpoint.as_view(), name="tool-csv"),
    path(
        "tool-models/<int:pk>/download/",
        tool_models.DownloadEndpoint.as_view(),
        name="tool-download",
    ),
    path(
        "tool-models/<int:pk>/batches/",
        tool_models.ProposeEndpoint.as_view(),
        name="tool-model-batches",
    ),
    path("tool-models/<int:pk>/doubts/", cases.CasesEndpoint.as_view(), name="tool-model-doubts"),
    path(
        "tool-models/<int:pk>/suspects/",
        cases.CasesEndpoint.as_view(kind=CaseKind.SUSPECT),
        name="tool-model-suspects",
    ),
    path("tool-cases/<int:pk>/confirm/", cases.ConfirmEndpoint.as_view(), name="tool-case-confirm"),
    path(
        "tool-cases/<int:pk>/reopen/",
        cases.ConfirmEndpoint.as_view(confirmed=False),
        name="tool-case-reopen",
    ),
]
