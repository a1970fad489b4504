"""UDPipe's `models` and `process`, answered with a project's serving model.

UDPipe's clients send no headers, so the address holds a parse key in place of a sign-in.
"""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from annotator.accounts.models import Project
from annotator.nlp.udpipe.processing import models_answer
from annotator.nlp.udpipe.request import ProcessRequest
from annotator.parsing import client
from annotator.parsing.queries import model_name, project_for_key
from annotator.parsing.udpipe_http import Parameters, refusal, udpipe_response


def service_url(request: HttpRequest, secret: str) -> str:
    """What a client takes as its service: the address without `/models`."""
    return request.build_absolute_uri(reverse("udpipe-models", args=[secret])).rpartition("/")[0]


@csrf_exempt
@login_not_required
def models(request: HttpRequest, key: str) -> HttpResponse:
    return _with_key(request, key, lambda project, _: models_answer(model_name(project)))


@csrf_exempt
@login_not_required
def process(request: HttpRequest, key: str) -> HttpResponse:
    def answer(project: Project, parameters: Parameters) -> Any:
        model_name(project)
        ProcessRequest.read(parameters)
        return client.process(project, parameters)

    return _with_key(request, key, answer)


def _with_key(
    request: HttpRequest, key: str, answer: Callable[[Project, Parameters], Any]
) -> HttpResponse:
    project = project_for_key(key)
    if project is None:
        return refusal("This key is unknown or revoked. A manager can make a new one.", 404)
    try:
        response = udpipe_response(request, lambda parameters: answer(project, parameters))
    except client.Busy:
        response = refusal("The parser is busy with other requests. Try again in a moment.", 429)
        response["Retry-After"] = "2"
    except client.Unavailable:
        response = refusal("The site's inference server is not running. Try again shortly.", 503)
        response._has_been_logged = True  # type: ignore[attr-defined]  # the log would hold the key
    # As in UDPipe, a page on another site may call it. The key is the only credential.
    response["Access-Control-Allow-Origin"] = "*"
    return response
