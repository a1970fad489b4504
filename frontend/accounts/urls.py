"""Routes for people, projects and roles."""

from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from frontend.accounts.views import account, members, projects, reset, settings

urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("accounts/login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("account/", account.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", account.revoke, name="revoke-token"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("projects/<int:pk>/", projects.project_home, name="project"),
    path("projects/<int:pk>/settings/", settings.general, name="settings"),
    path("projects/<int:pk>/settings/labels/", settings.labels, name="labels"),
    path("projects/<int:pk>/settings/teamwork/", settings.teamwork, name="teamwork"),
    path("projects/<int:pk>/delete/", projects.delete, name="delete-project"),
    path("projects/<int:pk>/restore/", projects.restore, name="restore-project"),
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
        reset.ResetView.as_view(),
        name="reset",
    ),
]
