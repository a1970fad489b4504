"""Forms for members and invitations."""

from django import forms
from django.contrib.auth.forms import UserCreationForm

from annotator.accounts.models import Invitation, Role, User


class MemberForm(forms.Form):
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        label="Username",
        to_field_name="username",
        widget=forms.TextInput,
        error_messages={"invalid_choice": "Nobody has this username. Send them an invitation."},
    )
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.ANNOTATOR)


class InvitationForm(forms.ModelForm):
    prefix = "invitation"

    class Meta:
        model = Invitation
        fields = ("note", "role")


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ("username",)
