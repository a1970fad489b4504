"""Middleware that makes a double click, or a retry after a lost reply, do its work only once.

Scripts mark the copies of one request with the same `Idempotency-Key` header. A page's form needs
no mark: Django masks its CSRF token differently each time that the page is drawn, so the token and
the form's values identify one submission.
"""

import json
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from annotator.accounts.actions.submissions import (
    StillRunning,
    begin_submission,
    finish_submission,
)
from frontend.middleware import View

_LARGEST_ANSWER = 2**20
_STILL_RUNNING = (
    "This was sent before, and the server has not finished it. Load the page again to see whether "
    "it took effect."
)


def once_only(get_response: View) -> View:
    def answer_once(request: HttpRequest) -> HttpResponse:
        mark = _mark(request)
        if mark is None:
            return get_response(request)
        cookies = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        sender = [request.headers.get("Authorization"), *map(request.COOKIES.get, cookies)]
        key = json.dumps([sender, request.method, request.get_full_path(), mark]).encode()
        is_form = not isinstance(mark, str)
        try:
            earlier = begin_submission(key, json.dumps(sender).encode() if is_form else b"")
        except StillRunning:
            if is_form:
                return render(request, "409.html", {"detail": _STILL_RUNNING}, status=409)
            return JsonResponse({"detail": _STILL_RUNNING}, status=409)
        except OperationalError:  # such as a full disk, which the view explains
            return get_response(request)
        if earlier is not None:
            return _restored(earlier)
        response = get_response(request)
        with suppress(OperationalError):
            finish_submission(key, _stored(response))
        return response

    return answer_once


def _mark(request: HttpRequest) -> object:
    """What the copies of one request share, or None if it may safely be repeated."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if key := request.headers.get("Idempotency-Key"):
        return key
    if request.path.startswith("/api/") or "csrfmiddlewaretoken" not in request.POST:
        return None
    files = [(file.name, file.size) for _, some in request.FILES.lists() for file in some]
    return [list(request.POST.lists()), files]


def _stored(response: HttpResponse) -> bytes | None:
    """A refusal changed nothing, so it is not kept."""
    if response.status_code >= 400 or response.streaming or len(response.content) > _LARGEST_ANSWER:
        return None
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies])
    return head.encode() + b"\n" + response.content


def _restored(stored: bytes) -> HttpResponse:
    head, _, content = stored.partition(b"\n")
    status, headers, cookies = json.loads(head)
    response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
