"""The routes of tagset conversion and zero subjects."""

from django.urls import path

from annotator.models.learned_tools import Tool
from frontend.views import tool_model, tool_training

_LAB = "projects/<int:pk>/lab/"

urlpatterns = [
    path(f"{_LAB}tagsets/", tool_training.training, {"tool": Tool.RETAG}, name="retag"),
    path(
        f"{_LAB}zero-subjects/",
        tool_training.training,
        {"tool": Tool.ZERO_SUBJECTS},
        name="zerosubj",
    ),
    path("tool-models/<int:pk>/", tool_model.tool_model, name="tool-model"),
]
