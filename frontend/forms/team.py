"""Forms for members, invitations and batches."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from annotator.models import Invitation, Project, Role, User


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


class BatchForm(forms.Form):
    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        annotators = User.objects.filter(
            memberships__project=project, memberships__role__gte=Role.ANNOTATOR
        )
        corpora = project.corpora.ready()
        self.fields["user"] = forms.ModelChoiceField(
            annotators.order_by("username"), label="Person", empty_label=None
        )
        self.fields["count"] = forms.IntegerField(
            label="Sentences", min_value=1, max_value=10_000, initial=50
        )
        self.fields["corpus"] = forms.ModelChoiceField(corpora, required=False, empty_label="Any")
