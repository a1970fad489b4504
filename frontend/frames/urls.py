"""Routes for frames of who must do what."""

from django.urls import path

from frontend.frames import views

urlpatterns = [
    path("projects/<int:pk>/frames/", views.frames_page, name="frames"),
]
