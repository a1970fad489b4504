"""Routes for assignments, review, threads and agreement."""

from django.urls import path

from frontend.teams.views import agreement, team

urlpatterns = [
    path("projects/<int:pk>/team/", team.waiting, name="team"),
    path("projects/<int:pk>/team/work/", team.work, name="work"),
    path("projects/<int:pk>/guidelines/", team.guidelines, name="guidelines"),
    path("projects/<int:pk>/review/", team.next_review, name="next-review"),
    path("projects/<int:pk>/adjudicate/", team.next_adjudication, name="next-adjudication"),
    path("sentences/<int:pk>/adjudicate/", team.adjudication, name="adjudication"),
    path("projects/<int:pk>/agreement/", agreement.agreement, name="agreement"),
    path("projects/<int:pk>/agreement/sentences/", agreement.evidence, name="agreement-evidence"),
]
