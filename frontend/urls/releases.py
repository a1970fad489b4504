"""The routes of agreement, audits, updates from a file, and releases."""

from django.urls import path

from frontend.views import agreement, audits, previews, releases

urlpatterns = [
    path("projects/<int:pk>/agreement/", agreement.agreement, name="agreement"),
    path("projects/<int:pk>/agreement/sentences/", agreement.evidence, name="agreement-evidence"),
    path("projects/<int:pk>/audits/", audits.audits, name="audits"),
    path("audits/<int:pk>/", audits.audit, name="audit"),
    path("audits/<int:pk>/sentences/", audits.evidence, name="audit-evidence"),
    path("audits/<int:pk>/correct/", audits.correct, name="correct-audit"),
    path("audits/<int:pk>/import/", audits.import_workbook, name="import-workbook"),
    path("audits/<int:pk>/delete/", audits.delete, name="delete-audit"),
    path("corpora/<int:pk>/revise/", previews.revise_corpus, name="revise-corpus"),
    path("previews/<int:pk>/", previews.preview, name="preview"),
    path("previews/<int:pk>/apply/", previews.apply, name="apply-preview"),
    path("previews/<int:pk>/discard/", previews.discard, name="discard-preview"),
    path("projects/<int:pk>/releases/", releases.releases, name="releases"),
    path("releases/<int:pk>/", releases.release, name="release"),
    path("releases/<int:pk>/compare/<int:other>/", releases.comparison, name="compare-releases"),
]
