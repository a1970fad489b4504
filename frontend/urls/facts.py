"""The routes of extraction and frames."""

from django.urls import path

from frontend.views import extraction, frames

urlpatterns = [
    path("projects/<int:pk>/extraction/", extraction.topic_list, name="extraction"),
    path("topics/<int:pk>/", extraction.topic_page, name="topic"),
    path("projects/<int:pk>/frames/", frames.frames_page, name="frames"),
]
