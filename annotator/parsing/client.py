"""How the site asks the inference server, which keeps models loaded so that answers are quick."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import urllib3
from django.conf import settings
from django.utils.crypto import salted_hmac

from annotator.accounts.models import Project
from annotator.nlp.errors import InputError

_LISTEN_SECONDS = 5
_PROCESS_SECONDS = 900
_SHORT_CHARACTERS = 5000  # a text up to this long is parsed in well under a second

# Each waiting request occupies one of the web process's eight threads, so only a few may wait.
_listening = threading.Semaphore(3)
_short_texts = threading.Semaphore(3)
_long_texts = threading.Semaphore(2)
_projects_with_long_text: dict[int, object] = {}


class Unavailable(Exception):
    """The inference server is down, or too slow."""


class Busy(Exception):
    """Too many requests are waiting for the inference server already."""


def password() -> str:
    """Only a process that has the site's secret key can use the inference server."""
    return salted_hmac("inference server", "password", algorithm="sha256").hexdigest()


def listen(project: Project, sentence: int, conllu: str) -> dict[str, Any]:
    """A proposal for the blank cells of a sentence, given the filled ones."""
    with _turn(_listening):
        body = {"project": project.pk, "sentence": sentence, "conllu": conllu}
        return _ask("listen", body, _LISTEN_SECONDS)


def process(project: Project, parameters: dict[str, str]) -> dict[str, Any]:
    """UDPipe's `process`. A project parses one long text at a time."""
    body = {"project": project.pk, "parameters": parameters}
    if len(parameters.get("data", "")) <= _SHORT_CHARACTERS:
        with _turn(_short_texts):
            return _ask("process", body, _PROCESS_SECONDS)
    if _projects_with_long_text.setdefault(project.pk, body) is not body:
        raise Busy
    try:
        with _turn(_long_texts):
            return _ask("process", body, _PROCESS_SECONDS)
    finally:
        del _projects_with_long_text[project.pk]


@contextmanager
def _turn(turns: threading.Semaphore) -> Iterator[None]:
    if not turns.acquire(timeout=0.5):
        raise Busy
    try:
        yield
    finally:
        turns.release()


def _ask(action: str, body: dict[str, Any], seconds: float) -> dict[str, Any]:
    if not settings.INFERENCE_URL:
        raise Unavailable
    try:
        response = _connections().request(
            "POST",
            f"{settings.INFERENCE_URL}/{action}",
            body=json.dumps(body).encode(),
            headers={"Authorization": password()},
            timeout=urllib3.Timeout(connect=1, read=seconds),
        )
    except urllib3.exceptions.HTTPError as error:
        raise Unavailable from error
    if response.status == 400:
        raise InputError(response.json()["detail"])
    if response.status != 200:
        raise Unavailable
    return response.json()


@cache
def _connections() -> urllib3.PoolManager:
    return urllib3.PoolManager(maxsize=8, retries=False)
