"""The form that draws an audit's sample."""

from typing import Any

from django import forms

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus
from annotator.nlp.audits.sampling import DEFAULT_EVERY, DEFAULT_TAKE, LARGEST_NUMBER
from frontend.corpora.forms import offer_corpora


class DrawForm(forms.Form):
    corpus = forms.ModelChoiceField(Corpus.objects.none(), empty_label=None)
    take = forms.IntegerField(
        label="Consecutive sentences", min_value=1, max_value=LARGEST_NUMBER, initial=DEFAULT_TAKE
    )
    every = forms.IntegerField(
        label="In every", min_value=1, max_value=LARGEST_NUMBER, initial=DEFAULT_EVERY
    )
    seed = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, initial=1)

    def __init__(self, project: Project, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_corpora(self.fields["corpus"], project)
