"""Routes for audits by sample."""

from django.urls import path

from api.audits import audits

urlpatterns = [
    path("sentences/<int:pk>/audit/", audits.PlaceInAuditEndpoint.as_view(), name="sentence-audit"),
    path("projects/<int:pk>/audits/", audits.AuditsEndpoint.as_view(), name="project-audits"),
    path("corpora/<int:pk>/audits/", audits.DrawEndpoint.as_view(), name="corpus-audits"),
    path("audits/<int:pk>/", audits.AuditEndpoint.as_view(), name="audit"),
    path("audits/<int:pk>/sentences/", audits.SampleEndpoint.as_view(), name="audit-sentences"),
    path("audits/<int:pk>/workbook/", audits.WorkbookEndpoint.as_view(), name="workbook"),
    path("audits/<int:pk>/report/", audits.AuditReportEndpoint.as_view(), name="audit-report"),
    path("audits/<int:pk>/report/csv/", audits.AuditCsvEndpoint.as_view(), name="audit-csv"),
    path(
        "audits/<int:pk>/report/sentences/",
        audits.AuditSamplesEndpoint.as_view(),
        name="audit-report-sentences",
    ),
]
