"""The pages' routes."""

from django.conf import settings
from django.urls import include, path

from annotator.capabilities import existing_modules
from frontend.health import health

urlpatterns = [
    path("healthz", health),
    *(path("", include(routes)) for routes in existing_modules("frontend.{}.urls")),
]
if settings.OIDC_URL:
    urlpatterns.append(path("", include("frontend.accounts.single_sign_on")))
