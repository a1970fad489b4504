"""Routes for models, their training and scores, and the queue."""

from django.urls import path

from frontend.learning import questions, views

urlpatterns = [
    path("projects/<int:pk>/models/", views.model_list, name="models"),
    path("projects/<int:pk>/models/train/", views.train, name="train"),
    path("projects/<int:pk>/models/upload/", views.upload, name="upload-model"),
    path("projects/<int:pk>/models/lexicon/", views.upload_lexicon, name="upload-lexicon"),
    path("projects/<int:pk>/parse/", views.parse, name="parse"),
    path("projects/<int:pk>/questions/", questions.questions, name="questions"),
    path("models/<int:pk>/serve/", views.serve, name="serve-model"),
]
