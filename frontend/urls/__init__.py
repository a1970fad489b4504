"""The pages' routes."""

from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.urls import include, path, reverse_lazy

from frontend.views import (
    account,
    corpora,
    correcting,
    health,
    members,
    parser_models,
    projects,
    settings,
    team,
)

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
    path("projects/<int:pk>/settings/labels/", settings.labels, name="labels"),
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
    path("sentences/<int:pk>/", correcting.editor, name="sentence"),
    path("models/<int:pk>/serve/", parser_models.serve, name="serve-model"),
    path("projects/<int:pk>/settings/teamwork/", settings.teamwork, name="teamwork"),
    path("projects/<int:pk>/delete/", projects.delete, name="delete-project"),
    path("projects/<int:pk>/restore/", projects.restore, name="restore-project"),
    path("projects/<int:pk>/team/", team.waiting, name="team"),
    path("projects/<int:pk>/team/work/", team.work, name="work"),
    path("projects/<int:pk>/guidelines/", team.guidelines, name="guidelines"),
    path("projects/<int:pk>/review/", team.next_review, name="next-review"),
    path("projects/<int:pk>/adjudicate/", team.next_adjudication, name="next-adjudication"),
    path("sentences/<int:pk>/adjudicate/", team.adjudication, name="adjudication"),
    path("projects/<int:pk>/team/members/", members.member_list, name="members"),
    path("projects/<int:pk>/team/invitations/", members.new_invitation, name="invite"),
    path(
        "projects/<int:pk>/team/invitations/<int:invitation>/withdraw/",
        members.withdraw,
        name="withdraw",
    ),
    path("join/<slug:key>/", members.join, name="join"),
    path("people/", account.people, name="people"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        PasswordResetConfirmView.as_view(
            template_name="registration/reset.html", success_url=reverse_lazy("login")
        ),
        name="reset",
    ),
    path("", include("frontend.urls.analyses")),
    path("", include("frontend.urls.patterns")),
    path("", include("frontend.urls.releases")),
    path("", include("frontend.urls.tools")),
    path("", include("frontend.urls.facts")),
]
