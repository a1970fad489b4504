"""Routes for changes to many trees at once."""

from django.urls import path

from api.batches import batches, previews

urlpatterns = [
    path("projects/<int:pk>/batches/", batches.BatchesEndpoint.as_view(), name="project-batches"),
    path("batches/<int:pk>/", batches.BatchEndpoint.as_view(), name="batch"),
    path("batches/<int:pk>/changes/", batches.ChangesEndpoint.as_view(), name="batch-changes"),
    path("batches/<int:pk>/tick/", batches.TickEndpoint.as_view(), name="batch-tick"),
    path("batches/<int:pk>/apply/", batches.ApplyEndpoint.as_view(), name="batch-apply"),
    path("batches/<int:pk>/revert/", batches.RevertEndpoint.as_view(), name="batch-revert"),
    path("corpora/<int:pk>/revise/", previews.ReviseEndpoint.as_view(), name="corpus-revise"),
    path("previews/<int:pk>/", previews.PreviewEndpoint.as_view(), name="preview"),
    path("previews/<int:pk>/changes/", previews.ChangesEndpoint.as_view(), name="preview-changes"),
    path("previews/<int:pk>/apply/", previews.ApplyEndpoint.as_view(), name="preview-apply"),
]
