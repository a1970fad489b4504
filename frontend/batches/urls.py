"""Routes for changes to many trees at once."""

from django.urls import path

from frontend.batches.views import batches, file_updates

urlpatterns = [
    path("projects/<int:pk>/rewrite/", batches.rewrite, name="rewrite"),
    path("batches/<int:pk>/", batches.batch, name="batch"),
    path("corpora/<int:pk>/revise/", file_updates.revise_corpus, name="revise-corpus"),
]
