"""The page that asks about one word at a time."""

from django.http import HttpResponse

from annotator.accounts.queries import access_project, has_role
from annotator.learning.queries.questions import role_to_answer
from frontend.pages import SignedInRequest, project_page


def questions(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    may_answer = has_role(project, request.user, role_to_answer(project))
    return project_page(
        request, project, "corpora", "learning/questions.html", may_answer=may_answer
    )
