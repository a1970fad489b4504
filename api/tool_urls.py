"""The routes of tagset conversion and zero subjects."""

from django.urls import path

from annotator.models.learned_tools import CaseKind
from api import learned_tools, tool_cases

_MODEL = "tool-models/<int:pk>/"

urlpatterns = [
    path("projects/<int:pk>/converters/", learned_tools.ConvertersEndpoint.as_view()),
    path("projects/<int:pk>/detectors/", learned_tools.DetectorsEndpoint.as_view()),
    path(_MODEL, learned_tools.ToolModelEndpoint.as_view()),
    path(f"{_MODEL}tables/", learned_tools.TablesEndpoint.as_view()),
    path(f"{_MODEL}csv/", learned_tools.CsvEndpoint.as_view(), name="tool-csv"),
    path(f"{_MODEL}download/", learned_tools.DownloadEndpoint.as_view(), name="tool-download"),
    path(f"{_MODEL}batches/", learned_tools.ProposeEndpoint.as_view()),
    path(f"{_MODEL}doubts/", tool_cases.CasesEndpoint.as_view()),
    path(f"{_MODEL}suspects/", tool_cases.CasesEndpoint.as_view(kind=CaseKind.SUSPECT)),
    path("tool-cases/<int:pk>/confirm/", tool_cases.ConfirmEndpoint.as_view()),
    path("tool-cases/<int:pk>/reopen/", tool_cases.ConfirmEndpoint.as_view(confirmed=False)),
]
