"""Routes for changes to many trees at once."""

from django.urls import path

from frontend.batches.views import batches, previews

urlpatterns = [
    path("projects/<int:pk>/rewrite/", batches.rewrite, name="rewrite"),
    path("batches/<int:pk>/", batches.batch, name="batch"),
    path("corpora/<int:pk>/revise/", previews.revise_corpus, name="revise-corpus"),
    path("previews/<int:pk>/", previews.preview, name="preview"),
    path("previews/<int:pk>/apply/", previews.apply, name="apply-preview"),
    path("previews/<int:pk>/discard/", previews.discard, name="discard-preview"),
]
