"""Guards on every request: a limit on its size, and a content security policy."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

# Pages run no inline script and call no other host. Plotly and Swagger UI write inline styles.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: View) -> View:
    def with_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return with_policy


def allow_sound_from(response: HttpResponse, origins: Sequence[str]) -> HttpResponse:
    """Let one page play audio from other hosts."""
    media = " ".join(["media-src 'self'", *origins])
    response.headers["Content-Security-Policy"] = f"{_POLICY}; {media}"
    return response


def size_limit(get_response: View) -> View:
    """Refuse by the declared length, before any of the body is written to disk."""

    def within_limit(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > settings.MAX_UPLOAD_BYTES:
            detail = f"An upload can have {settings.MAX_UPLOAD_BYTES >> 20} MB. Send it in parts."
            return JsonResponse({"detail": detail}, status=413)
        return get_response(request)

    return within_limit


def client_address(request: HttpRequest) -> str | None:
    """Whose wrong passwords to count. Each proxy appends the address that called it.

    Only the entries that the site's own proxies added are trusted, since anyone can send more.
    """
    forwarded = [each.strip() for each in request.headers.get("X-Forwarded-For", "").split(",")]
    if 0 < settings.PROXIES <= len(forwarded):
        with suppress(ValueError):
            return str(ip_address(forwarded[-settings.PROXIES]))
    return request.META.get("REMOTE_ADDR")
