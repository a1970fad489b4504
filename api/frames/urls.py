"""Routes for frames of who must do what."""

from django.urls import path

from api.frames import frame_types, frames

urlpatterns = [
    path(
        "projects/<int:pk>/frame-types/",
        frame_types.FrameTypesEndpoint.as_view(),
        name="project-frame-types",
    ),
    path(
        "projects/<int:pk>/frame-types/starter/",
        frame_types.StarterFramesEndpoint.as_view(),
        name="project-frame-types-starter",
    ),
    path(
        "projects/<int:pk>/frame-types/file/",
        frame_types.InventoryFileEndpoint.as_view(),
        name="frame-inventory",
    ),
    path("frame-types/<int:pk>/", frame_types.FrameTypeEndpoint.as_view(), name="frame-type"),
    path(
        "sentences/<int:pk>/frames/",
        frames.SentenceFramesEndpoint.as_view(),
        name="sentence-frames",
    ),
    path(
        "projects/<int:pk>/frame-suggestions/",
        frames.FrameSuggestionsEndpoint.as_view(),
        name="project-frame-suggestions",
    ),
    path(
        "projects/<int:pk>/frame-scores/", frames.FrameScoresEndpoint.as_view(), name="frame-scores"
    ),
    path("projects/<int:pk>/norms/", frames.NormsEndpoint.as_view(), name="project-norms"),
    path("projects/<int:pk>/norms/export/", frames.NormExportEndpoint.as_view(), name="norm-file"),
    path("corpora/<int:pk>/frames/export/", frames.FrameFileEndpoint.as_view(), name="frame-file"),
]
