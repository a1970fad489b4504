"""Routes for corpora, their sentences and their history."""

from django.urls import path

from frontend.corpora.views import corpora, editor, editor_settings

urlpatterns = [
    path("projects/<int:pk>/correct/", editor.correct, name="correct"),
    path("projects/<int:pk>/corpora/", corpora.corpus_list, name="corpora"),
    path("corpora/<int:pk>/", corpora.sentence_list, name="corpus"),
    path("corpora/<int:pk>/change/", corpora.change, name="change-corpus"),
    path(
        "corpora/<int:pk>/delete/",
        corpora.delete_or_restore,
        {"deleted": True},
        name="delete-corpus",
    ),
    path(
        "corpora/<int:pk>/restore/",
        corpora.delete_or_restore,
        {"deleted": False},
        name="restore-corpus",
    ),
    path("sentences/<int:pk>/", editor.editor, name="sentence"),
    path(
        "projects/<int:pk>/settings/editor/",
        editor_settings.editor_settings,
        name="editor-settings",
    ),
    path(
        "projects/<int:pk>/recordings/", editor_settings.upload_recordings, name="upload-recordings"
    ),
    path("recordings/<int:pk>/", editor_settings.play_recording, name="recording"),
    path("recordings/<int:pk>/delete/", editor_settings.remove_recording, name="delete-recording"),
]
