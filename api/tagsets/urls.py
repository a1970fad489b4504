"""Routes for tagset conversion."""

from django.urls import path

from api.tagsets import converters

urlpatterns = [
    path(
        "projects/<int:pk>/converters/",
        converters.ConvertersEndpoint.as_view(),
        name="project-converters",
    ),
]
