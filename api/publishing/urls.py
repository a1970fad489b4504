"""Routes for validation and releases."""

from django.urls import path

from api.publishing import releases, validation

urlpatterns = [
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
