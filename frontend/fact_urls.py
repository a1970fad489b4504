"""The routes of extraction and frames."""

from django.urls import path
from django.views.generic import RedirectView

from frontend.views import extraction

urlpatterns = [
    path("projects/<int:pk>/extraction/", extraction.topic_list, name="extraction"),
    path("topics/<int:pk>/", extraction.topic_page, name="topic"),
    path("projects/<int:pk>/frames/", RedirectView.as_view(pattern_name="lab"), name="frames"),
]
