"""Routes for releases."""

from django.urls import path

from frontend.publishing.views import releases

urlpatterns = [
    path("projects/<int:pk>/releases/", releases.releases, name="releases"),
    path("releases/<int:pk>/", releases.release, name="release"),
    path("releases/<int:pk>/compare/<int:other>/", releases.comparison, name="compare-releases"),
]
