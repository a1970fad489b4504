"""Routes for what tagset converters and zero-subject detectors share."""

from django.urls import path

from frontend.classifiers.views import tool_model

urlpatterns = [
    path("tool-models/<int:pk>/", tool_model.tool_model, name="tool-model"),
]
