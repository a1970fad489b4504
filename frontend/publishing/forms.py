"""The form that orders a release."""

from django import forms
from django.http import QueryDict

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus
from annotator.publishing.actions.releases import default_treebank
from frontend.corpora.forms import offer_corpora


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
        offer_corpora(self.fields["corpora"], project)
        if project.serving is None:
            del self.fields["with_model"]
