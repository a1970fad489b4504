"""Routes for validation and releases."""

from django.urls import path

from api.publishing import git, releases, validation

urlpatterns = [
    path("projects/<int:pk>/repository/", git.RepositoryEndpoint.as_view(), name="repository"),
    path("projects/<int:pk>/repository/sync/", git.SyncEndpoint.as_view(), name="repository-sync"),
    path(
        "projects/<int:pk>/repository/conflicts/",
        git.ConflictsEndpoint.as_view(),
        name="repository-conflicts",
    ),
    path("git-conflicts/<int:pk>/", git.ConflictEndpoint.as_view(), name="git-conflict"),
    path(
        "projects/<int:pk>/validation/",
        validation.ValidationEndpoint.as_view(),
        name="project-validation",
    ),
    path(
        "projects/<int:pk>/validation/findings/",
        validation.FindingsEndpoint.as_view(),
        name="project-findings",
    ),
    path(
        "projects/<int:pk>/releases/", releases.ReleasesEndpoint.as_view(), name="project-releases"
    ),
    path("releases/<int:pk>/", releases.ReleaseEndpoint.as_view(), name="release"),
    path("releases/<int:pk>/download/", releases.ArchiveEndpoint.as_view(), name="release-archive"),
    path(
        "releases/<int:pk>/compare/<int:other>/",
        releases.ReleaseComparisonEndpoint.as_view(),
        name="release-compare",
    ),
]
