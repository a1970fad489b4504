"""Routes for releases."""

from django.urls import path

from api.publishing import releases

urlpatterns = [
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
