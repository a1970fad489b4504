"""Routes for audits by sample."""

from django.urls import path

from frontend.audits import views

urlpatterns = [
    path("projects/<int:pk>/audits/", views.audits, name="audits"),
    path("audits/<int:pk>/", views.audit, name="audit"),
    path("audits/<int:pk>/sentences/", views.evidence, name="audit-evidence"),
    path("audits/<int:pk>/correct/", views.correct, name="correct-audit"),
    path("audits/<int:pk>/import/", views.upload_workbook, name="import-workbook"),
    path("audits/<int:pk>/delete/", views.delete, name="delete-audit"),
]
