"""Keeps a page that one person left open from acting for the next person who signs in."""

from typing import Any

from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

OTHER_ACCOUNT = {
    "detail": "Someone else has signed in to this browser since this page was opened. Reload it.",
    "code": "other-account",
}


class IsSamePerson(IsAuthenticated):
    """A page names the person it was drawn for in `X-Treemend-User`. Scripts need not send it."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not super().has_permission(request, view):
            return False
        if request.headers.get("X-Treemend-User", "") not in ("", str(request.user.pk)):
            raise AuthenticationFailed(OTHER_ACCOUNT)
        return True
