"""The settings page that connects a project's parser with other tools."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from annotator.accounts.models import AllowedHost, Role
from annotator.accounts.queries import access_project
from annotator.learning.queries.outside_parser import not_yet_sent, outside_parser_of
from annotator.parsing.actions import issue_parse_key
from annotator.parsing.queries import scores_beside_ours
from frontend.pages import SignedInRequest, project_page
from frontend.parsing.udpipe import service_url


@never_cache
def other_tools(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    new_url = ""
    if name := request.POST.get("key_name", "").replace("\0", "").strip()[:100]:
        new_url = service_url(request, issue_parse_key(project, request.user, name)[1])
    outside = outside_parser_of(project)
    return project_page(
        request,
        project,
        "settings",
        "parsing/other_tools.html",
        keys=project.parse_keys.select_related("author"),
        new_url=new_url,
        outside=outside,
        scores=scores_beside_ours(outside) if outside else [],
        waiting=not_yet_sent(project).count() if outside else 0,
        unusable=outside.trees.filter(conllu="").count() if outside else 0,
        hosts=AllowedHost.objects.order_by("name"),
    )
