"""The form that trains a tagset converter."""

from typing import Any

from django import forms

from annotator.accounts.models import Project
from annotator.classifiers.models import ToolModel
from annotator.nlp.tagsets.tagset import COLUMN_NAMES
from frontend.classifiers.forms import TrainingForm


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
        self.offer("target_corpus", [("", "the same corpora"), *copies])
