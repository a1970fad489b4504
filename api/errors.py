"""Turns refusals into answers that carry a `detail` for a person to read."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.db import DatabaseError
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotator.corpora.actions.history import StaleVersion, TreeRefused
from annotator.corpora.models import Sentence
from annotator.jobs.running import DISK_FULL, is_disk_full
from annotator.learning.actions.serving import TooMuchWaiting
from annotator.nlp.errors import InputError
from api.corpora.sentence_serializers import state_of


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, StaleVersion):
        sentence = Sentence.objects.to_show().get(pk=error.sentence_id)
        theirs = state_of(sentence, context["request"].user)
        return Response({"detail": str(error), **theirs}, status.HTTP_409_CONFLICT)
    if isinstance(error, TreeRefused):
        problems = [asdict(problem) for problem in error.problems]
        return Response({"detail": str(error), "problems": problems}, status.HTTP_400_BAD_REQUEST)
    if isinstance(error, TooMuchWaiting):
        return Response({"detail": str(error)}, status.HTTP_429_TOO_MANY_REQUESTS)
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status.HTTP_400_BAD_REQUEST)
    if isinstance(error, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        detail = f"An upload holds up to {most:,} files. Send them in parts."
        return Response({"detail": detail}, status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, RequestDataTooBig | RecursionError):
        detail = "The request is too large, or nested too deeply. Send it in smaller parts."
        return Response({"detail": detail}, status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, OSError | DatabaseError) and is_disk_full(error):
        return Response({"detail": DISK_FULL}, status.HTTP_507_INSUFFICIENT_STORAGE)
    response = exception_handler(error, context)
    if response and isinstance(error, ValidationError):
        response.data = {"detail": _summary(error.detail), "fields": error.detail}
    return response


def _summary(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {_summary(faults)}" for field, faults in detail.items())
    if isinstance(detail, list):
        return " ".join(map(_summary, detail))
    return str(detail)
