"""The page on which someone sets a new password, through a link from an administrator."""

from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpResponse
from django.urls import reverse_lazy

from annotator.accounts.actions.users import secure_after_reset
from annotator.accounts.models import User


class ResetView(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        response = super().form_valid(form)
        had_tokens = secure_after_reset(form.user)
        tokens = " Your API tokens no longer work: make new ones on your account page."
        messages.success(
            self.request, f"Your new password is set. Sign in with it.{tokens * had_tokens}"
        )
        return response
