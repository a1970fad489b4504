"""The pages' routes."""

from django.urls import include, path

from annotator.capabilities import existing_modules
from frontend.health import health

urlpatterns = [
    path("healthz", health),
    *(path("", include(routes)) for routes in existing_modules("frontend.{}.urls")),
]
