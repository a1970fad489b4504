"""The route of the page that lists and trains zero-subject detectors."""

from django.urls import path

from annotator.zerosubjects.actions import train_detector
from annotator.zerosubjects.tool import TOOL
from frontend.classifiers.views.tool_training import training
from frontend.zerosubjects.forms import DetectorForm

_PAGE = {
    "tool": TOOL,
    "form_class": DetectorForm,
    "train": train_detector,
    "template": "zerosubjects/training.html",
}

urlpatterns = [path("projects/<int:pk>/lab/zero-subjects/", training, _PAGE, name="zerosubj")]
