"""The form that trains a zero-subject detector."""

from django import forms

from frontend.classifiers.forms import TrainingForm


class DetectorForm(TrainingForm):
    verbs = forms.CharField(
        label="Verb classes (optional)",
        required=False,
        max_length=200,
        help_text="Features, XPOS classes or XPOS prefixes, such as <code>VerbForm=Fin</code>, "
        "<code>fin, praet</code> or <code>Vm*</code>. Leave it empty to suit the data.",
    )
