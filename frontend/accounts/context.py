"""What every template knows about the ways to sign in."""

from django.conf import settings
from django.http import HttpRequest


def sign_in_provider(_: HttpRequest) -> dict[str, str]:
    return {"sign_in_provider": settings.OIDC_NAME if settings.OIDC_URL else ""}
