"""The forms that train a tagset converter and a detector of zero subjects."""

from typing import Any

from django import forms

from annotator.models import Project
from annotator.models.learned_tools import ToolModel
from annotator.nlp.retagging.tagset import COLUMNS
from annotator.queries.tools.sentences import teaching_corpora

COLUMN_NAMES = {columns: columns.upper().replace("+", " and ") for columns in COLUMNS}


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
        self._offer("corpora", self.offered)
        if last:
            self.initial = {name: last.serializable_value(name) for name in self.fields}
            self.initial.pop("lexicon", None)
        elif len(self.offered) == 1:
            self.initial = {"corpora": [self.offered[0][0]]}

    def _offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class ConverterForm(TrainingForm):
    source = forms.ChoiceField(label="Convert from", choices=COLUMN_NAMES, initial="xpos")
    target = forms.ChoiceField(label="Convert to", choices=COLUMN_NAMES, initial="upos+feats")
    target_corpus = forms.TypedChoiceField(
        label="The target tags are in",
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Another copy of the text is aligned word by word.",
    )
    lexicon = forms.FileField(
        label="Possible tags (optional)",
        required=False,
        help_text="From a morphological analyser, in UTF-8: a word and its target tags a line, "
        "with tabs between. Give it again for each training.",
    )

    def __init__(self, project: Project, last: ToolModel | None, *data: Any) -> None:
        super().__init__(project, last, *data)
        copies = [(pk, f"another copy: {name}") for pk, name in self.offered]
        self._offer("target_corpus", [("", "the same corpora"), *copies])


class DetectorForm(TrainingForm):
    verbs = forms.CharField(
        label="Verb classes (optional)",
        required=False,
        max_length=200,
        help_text="Features, XPOS classes or XPOS prefixes, such as <code>VerbForm=Fin</code>, "
        "<code>fin, praet</code> or <code>Vm*</code>. Leave it empty to suit the data.",
    )
