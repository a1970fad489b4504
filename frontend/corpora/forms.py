"""The forms that change a corpus or take a file."""

from django import forms

from annotator.accounts.models import Project
from annotator.corpora.models import CorpusRole


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)
    domain = forms.CharField(
        max_length=80,
        help_text="Accuracy is reported by domain. To rename one, change it on all its corpora.",
    )
    role = forms.ChoiceField(
        choices=CorpusRole.choices,
        help_text="In training, dev and test data, whole uploaded trees count as approved. "
        "Trees that people saved stay as they are.",
    )


class FileForm(forms.Form):
    file = forms.FileField()
    encoding = forms.CharField(
        label="Encoding, if it is not UTF-8",
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "such as windows-1252"}),
    )


def offer_corpora(field: forms.Field, project: Project) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = project.corpora.ready()
