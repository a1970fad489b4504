"""The form that assigns sentences to a person."""

from typing import Any

from django import forms

from annotator.accounts.models import Project, Role, User


class AssignmentForm(forms.Form):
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
