"""The pages' routes."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from frontend.views import account, corpora, correcting, health, parser_models, projects, settings

urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("healthz", health.health),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("account/", account.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", account.revoke, name="revoke-token"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("projects/<int:pk>/", projects.project_home, name="project"),
    path("projects/<int:pk>/correct/", correcting.correct, name="correct"),
    path("projects/<int:pk>/corpora/", corpora.corpus_list, name="corpora"),
    path("projects/<int:pk>/models/", parser_models.model_list, name="models"),
    path("projects/<int:pk>/models/train/", parser_models.train, name="train"),
    path("projects/<int:pk>/models/upload/", parser_models.upload, name="upload-model"),
    path("projects/<int:pk>/parse/", parser_models.parse, name="parse"),
    path("projects/<int:pk>/settings/", settings.general, name="settings"),
    path("projects/<int:pk>/settings/members/", settings.members, name="members"),
    path("projects/<int:pk>/settings/labels/", settings.labels, name="labels"),
    path("corpora/<int:pk>/", corpora.sentence_list, name="corpus"),
    path("corpora/<int:pk>/change/", corpora.change, name="change-corpus"),
    path(
        "corpora/<int:pk>/remove/",
        corpora.remove_or_restore,
        {"removed": True},
        name="remove-corpus",
    ),
    path(
        "corpora/<int:pk>/restore/",
        corpora.remove_or_restore,
        {"removed": False},
        name="restore-corpus",
    ),
    path("sentences/<int:pk>/", correcting.editor, name="sentence"),
    path("models/<int:pk>/serve/", parser_models.serve, name="serve-model"),
    path("", include("frontend.analysis_urls")),
    path("", include("frontend.pattern_urls")),
    path("", include("frontend.release_urls")),
]
