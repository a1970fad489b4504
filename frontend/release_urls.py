"""The routes of agreement, audits and releases."""

from django.urls import path

from frontend.views.projects import project_home

urlpatterns = [
    path("projects/<int:pk>/agreement/", project_home, name="agreement"),
    path("projects/<int:pk>/audits/", project_home, name="audits"),
    path("projects/<int:pk>/releases/", project_home, name="releases"),
]
