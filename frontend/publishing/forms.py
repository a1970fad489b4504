"""The forms that order a release."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus
from annotator.nlp.publishing.metadata import CONTRIBUTING, GENRES, SOURCES
from annotator.publishing.actions.releases import default_treebank, last_metadata
from frontend.corpora.forms import offer_corpora


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=40, widget=forms.TextInput({"placeholder": "such as 1.0"}))
    treebank = forms.CharField(
        label="Short name of the treebank",
        max_length=30,
        help_text="For the folder and the files, as Legal in UD_Italian-Legal.",
    )
    licence = forms.CharField(
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": "such as CC BY 4.0", "list": "licences"}),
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


def _one_of(label: str, choices: Sequence[str], help_text: str = "") -> forms.ChoiceField:
    pairs = [(each, each) for each in choices]
    return forms.ChoiceField(label=label, choices=pairs, required=False, help_text=help_text)


class MetadataForm(forms.Form):
    """What UD wants to know in a treebank's README."""

    summary = forms.CharField(
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text="A sentence or two, which UD shows in its list of treebanks.",
    )
    genres = forms.MultipleChoiceField(
        choices=[(each, each) for each in GENRES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    contributors = forms.CharField(
        required=False,
        max_length=5000,
        help_text="As “Surname, Name; Surname, Name”. By default, those who saved its trees.",
    )
    contact = forms.CharField(
        required=False, max_length=500, help_text="An e-mail address. By default, yours."
    )
    since = forms.CharField(
        label="First UD release",
        required=False,
        max_length=10,
        help_text="Such as 2.14, if UD has the treebank already. By default, UD's next release.",
    )
    contributing = _one_of(
        "Where others can contribute",
        CONTRIBUTING,
        "“here” is the treebank's UD repository; “here source” is its source files there.",
    )
    lemmas = _one_of("Lemmas", SOURCES)
    upos = _one_of("UPOS", SOURCES)
    xpos = _one_of("XPOS", SOURCES)
    features = _one_of("Features", SOURCES)
    relations = _one_of("Relations", SOURCES)

    def __init__(self, project: Project, data: QueryDict | None) -> None:
        super().__init__(data, initial=last_metadata(project))

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}
