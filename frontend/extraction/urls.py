"""Routes for extraction of facts."""

from django.urls import path

from frontend.extraction import views

urlpatterns = [
    path("projects/<int:pk>/extraction/", views.topic_list, name="extraction"),
    path("topics/<int:pk>/", views.topic_page, name="topic"),
]
