"""The forms that search and rewrite a project's trees."""

from typing import Any

from django import forms

from annotator.accounts.models import Project
from annotator.corpora.models import Split
from annotator.search.queries.search import STATUS_CHOICES


def _key(label: str, example: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "list": "keys", "spellcheck": "false"})
    return forms.CharField(label=label, required=False, widget=widget)


class ScopeForm(forms.Form):
    corpus = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    status = forms.ChoiceField(
        label="Sentences", choices=[("", "All"), *STATUS_CHOICES], required=False
    )
    split = forms.ChoiceField(choices=[("", "Any"), *Split.choices], required=False)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        corpora = project.corpora.ready().values_list("pk", "name")
        self.fields["corpus"].choices = [("", "All"), *corpora]  # type: ignore[attr-defined]


class SearchForm(ScopeForm):
    """The page draws the hidden fields itself, or sets them by links."""

    q = forms.CharField(required=False, widget=forms.HiddenInput)
    key1 = _key("Cluster by", "X.upos")
    key2 = _key("and by", "X.lemma")
    value1 = forms.CharField(required=False, widget=forms.HiddenInput)
    value2 = forms.CharField(required=False, widget=forms.HiddenInput)
    other_than = forms.IntegerField(required=False, widget=forms.HiddenInput)
    view = forms.ChoiceField(choices=[("", "Trees"), ("lines", "Concordance")], required=False)
