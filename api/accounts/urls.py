"""Routes for people, projects and roles."""

from django.urls import path

from api.accounts import projects

urlpatterns = [
    path("projects/", projects.ProjectsEndpoint.as_view(), name="projects"),
    path("projects/<int:pk>/", projects.ProjectEndpoint.as_view(), name="project"),
    path("projects/<int:pk>/status/", projects.LoopEndpoint.as_view(), name="project-status"),
    path(
        "projects/<int:pk>/inventory/",
        projects.InventoryEndpoint.as_view(),
        name="project-inventory",
    ),
    path("projects/<int:pk>/fetch/", projects.FetchEndpoint.as_view(), name="project-fetch"),
]
