"""The form that changes a corpus."""

from django import forms

from annotator.models import CorpusRole


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)
    domain = forms.CharField(max_length=80, help_text="Accuracy is reported for each domain.")
    role = forms.ChoiceField(
        choices=CorpusRole.choices,
        help_text="In training, dev and test data, whole uploaded trees count as approved. "
        "Trees that people saved stay as they are.",
    )
