"""The inference server: a WSGI application that only the site's own processes call.

It never trains, so a person's request never waits behind a job. It imports torch only when there
is a model to load, so that it starts quickly and costs little on a site without one.
"""

import json
import logging
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any, NoReturn
from wsgiref.types import StartResponse, WSGIEnvironment

from django.db import close_old_connections
from django.utils.crypto import constant_time_compare

from annotator.nlp.errors import InputError
from annotator.parsing.client import password
from annotator.parsing.queries import recently_updated_projects

_SECONDS_BETWEEN_LOOKS = 1
logger = logging.getLogger(__name__)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    status, answer = _answer(environ)
    start_response(f"{status.value} {status.phrase}", [("Content-Type", "application/json")])
    return [json.dumps(answer).encode()]


def _answer(environ: WSGIEnvironment) -> tuple[HTTPStatus, Any]:
    if not constant_time_compare(environ.get("HTTP_AUTHORIZATION", ""), password()):
        return HTTPStatus.FORBIDDEN, {"detail": "Only Treemend's own site may use this."}
    from annotator.parsing import inference

    actions: dict[str, Callable[..., Any]] = {
        "/listen": inference.listen,
        "/process": inference.process,
    }
    if not (action := actions.get(environ["PATH_INFO"])):
        return HTTPStatus.NOT_FOUND, {"detail": "Not found."}
    body = json.loads(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
    try:
        return HTTPStatus.OK, action(**body)
    except InputError as error:
        return HTTPStatus.BAD_REQUEST, {"detail": str(error)}
    finally:
        close_old_connections()


def preload_forever() -> NoReturn:
    """Loads each new serving model before anyone asks for it."""
    tried: set[int | None] = set()
    while True:
        try:
            projects = list(recently_updated_projects())
            untried = [project for project in projects if project.serving_id not in tried]
            tried = {project.serving_id for project in projects}
            for project in untried:
                from annotator.parsing.inference import serving_parser

                serving_parser(project).warm_up()
        except InputError:
            pass  # such as a model whose file has just been pruned; a request reports it
        except Exception:
            logger.exception("A serving model could not be loaded")
        close_old_connections()
        time.sleep(_SECONDS_BETWEEN_LOOKS)
