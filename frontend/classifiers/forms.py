"""The base of the forms that train a learned tool."""

from typing import Any

from django import forms

from annotator.accounts.models import Project
from annotator.classifiers.models import ToolModel
from annotator.classifiers.queries.sentences import teaching_corpora


class TrainingForm(forms.Form):
    corpora = forms.TypedMultipleChoiceField(
        label="Learn from",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one corpus."},
    )

    def __init__(self, project: Project, last: ToolModel | None, *data: Any) -> None:
        """It starts with the choices of the `last` training."""
        super().__init__(*data)
        self.offered = list(teaching_corpora(project).values_list("pk", "name"))
        self.offer("corpora", self.offered)
        if last:
            self.initial = {name: last.serializable_value(name) for name in self.fields}
            self.initial.pop("lexicon", None)
        elif len(self.offered) == 1:
            self.initial = {"corpora": [self.offered[0][0]]}

    def offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
