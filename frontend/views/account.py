"""A person's own page: their password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.actions.accounts import issue_token, revoke_token
from frontend.views.base import SignedInRequest


@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    form = PasswordChangeForm(
        request.user, request.POST if "old_password" in request.POST else None
    )
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    name = request.POST.get("token_name", "").replace("\0", "").strip()[:100]
    key = issue_token(request.user, name) if name else None
    tokens = request.user.api_tokens.order_by("-pk")
    return render(request, "account.html", {"form": form, "tokens": tokens, "key": key})


@require_POST
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    revoke_token(request.user, pk)
    messages.success(request, "The token no longer works.")
    return redirect("account")
