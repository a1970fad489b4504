"""The routes of agreement, audits, updates from a file, and releases."""

from django.urls import path

from api import agreement, audits, previews, releases

_AGREEMENT, _REPORT = "projects/<int:pk>/agreement/", "audits/<int:pk>/report/"

urlpatterns = [
    path(_AGREEMENT, agreement.AgreementEndpoint.as_view()),
    path(f"{_AGREEMENT}csv/", agreement.AgreementCsvEndpoint.as_view(), name="agreement-csv"),
    path(f"{_AGREEMENT}sentences/", agreement.AgreementSamplesEndpoint.as_view()),
    path("projects/<int:pk>/audits/", audits.AuditsEndpoint.as_view()),
    path("corpora/<int:pk>/audits/", audits.DrawEndpoint.as_view()),
    path("audits/<int:pk>/", audits.AuditEndpoint.as_view()),
    path("audits/<int:pk>/sentences/", audits.SampleEndpoint.as_view()),
    path("audits/<int:pk>/workbook/", audits.WorkbookEndpoint.as_view(), name="workbook"),
    path(_REPORT, audits.AuditReportEndpoint.as_view()),
    path(f"{_REPORT}csv/", audits.AuditCsvEndpoint.as_view(), name="audit-csv"),
    path(f"{_REPORT}sentences/", audits.AuditSamplesEndpoint.as_view()),
    path("corpora/<int:pk>/revise/", previews.ReviseEndpoint.as_view()),
    path("previews/<int:pk>/", previews.PreviewEndpoint.as_view()),
    path("previews/<int:pk>/changes/", previews.ChangesEndpoint.as_view()),
    path("previews/<int:pk>/apply/", previews.ApplyEndpoint.as_view()),
    path("projects/<int:pk>/releases/", releases.ReleasesEndpoint.as_view()),
    path("releases/<int:pk>/", releases.ReleaseEndpoint.as_view()),
    path("releases/<int:pk>/download/", releases.ArchiveEndpoint.as_view(), name="release-archive"),
    path("releases/<int:pk>/compare/<int:other>/", releases.ReleaseComparisonEndpoint.as_view()),
]
