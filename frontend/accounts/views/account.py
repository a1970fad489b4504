"""A person's own page: their password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.accounts.actions.users import issue_token, revoke_token
from annotator.accounts.models import User
from frontend.pages import SignedInRequest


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
    return render(request, "accounts/account.html", {"form": form, "tokens": tokens, "key": key})


@require_POST
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    revoke_token(get_object_or_404(request.user.api_tokens, pk=pk))
    messages.success(request, "The token no longer works.")
    return redirect("account")


@never_cache
def people(request: SignedInRequest) -> HttpResponse:
    """Only administrators make reset links: a manager could take over any member's account."""
    if not request.user.is_superuser:
        raise PermissionDenied("Only an administrator can reset other people's passwords.")
    accounts = User.objects.filter(is_active=True).order_by("username")
    link = None
    if person := accounts.filter(
        username=request.POST.get("username", "").replace("\0", "")
    ).first():
        parts = [
            urlsafe_base64_encode(force_bytes(person.pk)),
            default_token_generator.make_token(person),
        ]
        link = request.build_absolute_uri(reverse("reset", args=parts))
    return render(
        request, "accounts/people.html", {"accounts": accounts, "person": person, "link": link}
    )
