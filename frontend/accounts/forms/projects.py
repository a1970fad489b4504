"""Forms to start a project and to change it."""

from typing import Any

from django import forms

from annotator.accounts.models import Project, User
from annotator.accounts.queries import visible_projects
from annotator.corpora.models import Label
from annotator.learning.models import ParserModel
from annotator.nlp.parsing import encoders

NOTHING, TREEBANK, MODEL = "nothing", "treebank", "model"


class ModelChoice(forms.ModelChoiceField):
    def label_from_instance(self, model: ParserModel) -> str:
        return f"{model.project} ({model.project.language}), model {model.number}"


class NewProjectForm(forms.ModelForm):
    start = forms.ChoiceField(
        label="Start from",
        widget=forms.RadioSelect,
        initial=NOTHING,
        choices=[
            (NOTHING, "Nothing, or files of my own"),
            (TREEBANK, "A public Universal Dependencies treebank"),
            (MODEL, "A trained model"),
        ],
    )
    treebank = forms.CharField(
        required=False,
        max_length=100,
        help_text="Its name, such as UD_Italian-ISDT. You see its licence before it is fetched.",
    )
    model = ModelChoice(None, label="Another project's model", required=False, empty_label="None")
    model_file = forms.FileField(label="Or a downloaded model (.zip)", required=False)

    class Meta:
        model = Project
        fields = ("name", "language", "scheme")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        models = ParserModel.objects.filter(project__in=visible_projects(user)).exclude(file="")
        models = models.select_related("project").defer("packed_new_hashes")
        self.fields["model"].queryset = models.order_by("-project", "-number")  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        if values.get("start") == TREEBANK and not values.get("treebank"):
            self.add_error("treebank", "Name the treebank to start from.")
        if values.get("start") == MODEL and not (values.get("model") or values.get("model_file")):
            self.add_error("model", "Choose a model, or a file that holds one.")
        return values


class SettingsForm(forms.ModelForm):
    encoder = forms.ChoiceField(
        label="Pretrained encoder",
        required=False,
        choices=[
            *((name, each.description) for name, each in encoders.ENCODERS.items()),
            (encoders.NO_ENCODER, "None: the small parser, quick and with no download"),
            ("", "As the serving model, until XLM-R does better on the dev data"),
        ],
        help_text="Changing it starts a full training.",
    )

    class Meta:
        model = Project
        fields = (
            "name",
            "language",
            "scheme",
            "queue_order",
            "encoder",
            "training_seconds",
            "legal_sentence_ends",
        )


class TeamworkForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = (
            "require_review",
            "double_share",
            "double_annotators",
            "proposal_use",
            "guidelines",
        )


class LabelForm(forms.Form):
    column = forms.ChoiceField(choices=Label.Column.choices, widget=forms.HiddenInput)
    value = forms.CharField(label="Label", max_length=200)
    description = forms.CharField(max_length=500, required=False)
    allowed = forms.BooleanField(required=False, initial=True)
