"""The forms that draw an audit, hand in a file, and order a release."""

from typing import Any

from django import forms
from django.http import QueryDict

from annotator.actions.releases import default_treebank
from annotator.models import Corpus, Project
from annotator.nlp.audit.sampling import LARGEST_NUMBER


class DrawForm(forms.Form):
    corpus = forms.ModelChoiceField(Corpus.objects.none(), empty_label=None)
    take = forms.IntegerField(
        label="Consecutive sentences", min_value=1, max_value=LARGEST_NUMBER, initial=3
    )
    every = forms.IntegerField(label="In every", min_value=1, max_value=LARGEST_NUMBER, initial=100)
    seed = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, initial=1)

    def __init__(self, project: Project, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _offer_corpora(self.fields["corpus"], project)


class FileForm(forms.Form):
    file = forms.FileField()
    encoding = forms.CharField(
        label="Encoding, if it is not UTF-8",
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "such as windows-1252"}),
    )


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=40, widget=forms.TextInput({"placeholder": "such as 1.0"}))
    treebank = forms.CharField(
        label="Short name of the treebank",
        max_length=30,
        help_text="It stands in the files' names.",
    )
    licence = forms.CharField(
        required=False, max_length=200, widget=forms.TextInput({"placeholder": "such as CC BY 4.0"})
    )
    notes = forms.CharField(
        label="Notes for the README",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2}),
    )
    corpora = forms.ModelMultipleChoiceField(
        Corpus.objects.none(),
        widget=forms.CheckboxSelectMultiple,
        help_text="Leave out any that you may not pass on.",
    )
    with_model = forms.BooleanField(label="Include the serving model", required=False, initial=True)

    def __init__(self, project: Project, data: QueryDict | None) -> None:
        initial = {
            "treebank": default_treebank(project),
            "licence": project.releases.values_list("licence", flat=True).first(),
            "corpora": list(project.corpora.values_list("pk", flat=True)),
        }
        super().__init__(data, initial=initial)
        _offer_corpora(self.fields["corpora"], project)
        if project.serving is None:
            del self.fields["with_model"]


def _offer_corpora(field: forms.Field, project: Project) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = project.corpora.ready()
