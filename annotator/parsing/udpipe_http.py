"""The HTTP side of UDPipe's protocol, which the site and `treemend api` share."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse

from annotator.nlp.errors import InputError
from annotator.nlp.udpipe.request import MAX_BYTES

Parameters = dict[str, str]


def udpipe_response(request: HttpRequest, answer: Callable[[Parameters], Any]) -> HttpResponse:
    """As in UDPipe, an answer is JSON and a refusal is plain text."""
    try:
        return JsonResponse(answer(_parameters(request)), json_dumps_params={"ensure_ascii": False})
    except InputError as error:
        return refusal(str(error), 400)
    except RequestDataTooBig:
        return refusal(f"The request has over {MAX_BYTES >> 20} MB. Send it in parts.", 413)


def refusal(message: str, status: int) -> HttpResponse:
    return HttpResponse(f"{message}\n", content_type="text/plain; charset=utf-8", status=status)


def _parameters(request: HttpRequest) -> Parameters:
    """They can come in the address, in a form, or as a form's files (`curl -F data=@FILE`)."""
    parameters = {**request.GET.dict(), **request.POST.dict()}
    for name in request.FILES:
        file = request.FILES.getlist(name)[0]
        if (file.size or 0) > MAX_BYTES:
            raise RequestDataTooBig
        try:
            parameters[name] = file.read().decode()
        except UnicodeDecodeError:
            raise InputError(f"The file given as '{name[:40]}' is not UTF-8.") from None
    return {name: str(value) for name, value in parameters.items()}
