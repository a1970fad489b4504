"""Sign-in through OpenID Connect. django-allauth speaks the protocol; this decides who gets in.

It is imported only if TREEMEND_OIDC_URL is set.
"""

from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.openid_connect import views as provider_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, path, resolve
from django.utils.text import capfirst
from requests import RequestException

from annotator.accounts.actions.identities import connect_identity, create_account_for
from annotator.accounts.models import User
from annotator.accounts.queries import invitation_for
from frontend.pages import SignedInRequest, showing_refusals

_PENDING = "identity_to_connect"


class Adapter(DefaultSocialAccountAdapter):
    """It answers every sign-in itself, so django-allauth stores nothing."""

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        claims = sociallogin.account.extra_data
        details = claims.get("id_token", {}) | claims.get("userinfo", {})
        name = details.get("preferred_username") or details.get("email") or ""
        then = sociallogin.get_redirect_url(request) or "/"  # django-allauth has checked it
        raise ImmediateHttpResponse(_admit(request, sociallogin.account.uid, str(name), then))

    def on_authentication_error(self, request: HttpRequest, *_: Any, **__: Any) -> NoReturn:
        raise ImmediateHttpResponse(_refuse(request, "did not confirm who you are. Try again."))


def _admit(request: HttpRequest, subject: str, name: str, then: str) -> HttpResponse:
    known = User.objects.filter(identities__issuer=settings.OIDC_URL, identities__subject=subject)
    user = known.first()
    if request.user.is_authenticated and user != request.user:
        request.session[_PENDING] = {"subject": subject, "name": name}
        return redirect("connect-identity")
    if user is None and (settings.OIDC_SIGN_UP or _is_invitation(then)):
        user = create_account_for(settings.OIDC_URL, subject, name)
    if user is None or not user.is_active:
        return _refuse(
            request,
            "knows you, but you have no account here. Ask a project's manager for an invitation, "
            "or sign in with your password and connect the two on your account page.",
        )
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return redirect(then)


def _is_invitation(address: str) -> bool:
    try:
        page = resolve(address)
    except Resolver404:
        return False
    return page.url_name == "join" and invitation_for(page.kwargs["key"]) is not None


def _refuse(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, f"{capfirst(settings.OIDC_NAME)} {reason}")
    return redirect("login")


@login_not_required
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return provider_views.login(request, provider_id)
    except RequestException:
        return _refuse(request, "cannot be reached. Try again, or sign in with a password.")


def connect(request: SignedInRequest) -> HttpResponse:
    """It asks first, because a link on another site can start a sign-in at the provider."""
    pending = request.session.get(_PENDING)
    if pending and request.method != "POST":
        return render(request, "accounts/connect_identity.html", pending)
    if pending:
        del request.session[_PENDING]
        with showing_refusals(request):
            connect_identity(request.user, settings.OIDC_URL, pending["subject"])
            messages.success(request, f"You can now sign in through {settings.OIDC_NAME}.")
    return redirect("account")


_START = "accounts/oidc/<slug:provider_id>/login/"
urlpatterns = [
    path(_START, start, name="openid_connect_login"),
    path(f"{_START}callback/", provider_views.callback, name="openid_connect_callback"),
    path("account/connect/", connect, name="connect-identity"),
]
