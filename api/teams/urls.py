"""Routes for assignments, review, threads and agreement."""

from django.urls import path

from api.teams import agreement, teamwork, threads

urlpatterns = [
    path("sentences/<int:pk>/review/", teamwork.ReviewEndpoint.as_view(), name="sentence-review"),
    path(
        "sentences/<int:pk>/adjudication/",
        teamwork.AdjudicationEndpoint.as_view(),
        name="sentence-adjudication",
    ),
    path("sentences/<int:pk>/threads/", threads.ThreadsEndpoint.as_view(), name="sentence-threads"),
    path("threads/<int:pk>/", threads.ThreadEndpoint.as_view(), name="thread"),
    path("comments/<int:pk>/", threads.CommentEndpoint.as_view(), name="comment"),
    path("projects/<int:pk>/members/", teamwork.MembersEndpoint.as_view(), name="project-members"),
    path(
        "projects/<int:pk>/assignments/",
        teamwork.AssignEndpoint.as_view(),
        name="project-assignments",
    ),
    path(
        "projects/<int:pk>/agreement/",
        agreement.AgreementEndpoint.as_view(),
        name="project-agreement",
    ),
    path(
        "projects/<int:pk>/agreement/csv/",
        agreement.AgreementCsvEndpoint.as_view(),
        name="agreement-csv",
    ),
    path(
        "projects/<int:pk>/agreement/sentences/",
        agreement.AgreementSamplesEndpoint.as_view(),
        name="project-agreement-sentences",
    ),
]
