"""Routes for zero-subject detection."""

from django.urls import path

from api.zerosubjects import detectors

urlpatterns = [
    path(
        "projects/<int:pk>/detectors/",
        detectors.DetectorsEndpoint.as_view(),
        name="project-detectors",
    ),
]
