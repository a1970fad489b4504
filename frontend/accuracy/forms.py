"""The form that starts an experiment."""

from typing import Any

from django import forms

from annotator.accounts.models import Project
from annotator.learning.queries.experiment_data import DEFAULT_SECONDS, MAX_SECONDS, target_domains
from annotator.nlp.accuracy.domains.regimes import DESCRIPTIONS, REGIMES


class ExperimentForm(forms.Form):
    target = forms.ChoiceField(label="Target domain", help_text="The others are the source.")
    regimes = forms.MultipleChoiceField(
        choices=[(name, f"{title}: {DESCRIPTIONS[name]}") for name, title in REGIMES.items()],
        initial=list(REGIMES),
        widget=forms.CheckboxSelectMultiple,
    )
    seconds = forms.IntegerField(
        label="Seconds for each regime",
        initial=DEFAULT_SECONDS,
        min_value=1,
        max_value=MAX_SECONDS,
        help_text="A short time favours the regimes with less to read.",
    )

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        target = self.fields["target"]
        assert isinstance(target, forms.ChoiceField)
        target.choices = [(domain.name, domain.name) for domain in target_domains(project)]
