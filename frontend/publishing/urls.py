"""Routes for validation and releases."""

from django.urls import path

from frontend.publishing.views import git, releases, validation

urlpatterns = [
    path("projects/<int:pk>/validation/", validation.validation, name="validation"),
    path("projects/<int:pk>/validation/findings/", validation.findings, name="findings"),
    path("projects/<int:pk>/git/", git.git, name="git"),
    path("projects/<int:pk>/releases/", releases.releases, name="releases"),
    path("releases/<int:pk>/", releases.release, name="release"),
    path("releases/<int:pk>/compare/<int:other>/", releases.comparison, name="compare-releases"),
]
