"""The route of the page that lists and trains tagset converters."""

from django.urls import path

from annotator.tagsets.actions import train_converter
from annotator.tagsets.tool import TOOL
from frontend.classifiers.views.tool_training import training
from frontend.tagsets.forms import ConverterForm

_PAGE = {
    "tool": TOOL,
    "form_class": ConverterForm,
    "train": train_converter,
    "template": "tagsets/training.html",
}

urlpatterns = [path("projects/<int:pk>/lab/tagsets/", training, _PAGE, name="retag")]
