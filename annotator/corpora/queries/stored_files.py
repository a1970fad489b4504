"""Which files in storage the database refers to."""

from typing import Any

from django.apps import apps
from django.db.models import FileField

from annotator.jobs.models import ACTIVE, Job


def kept_files(**conditions: Any) -> list[str]:
    """Of models, releases and the like. Every model with a file also has a `project`."""
    return [
        name
        for model in apps.get_app_config("annotator").get_models()
        for field in model._meta.fields
        if isinstance(field, FileField)
        for name in model._default_manager.filter(**conditions).values_list(field.name, flat=True)
        if name
    ]


def awaited_uploads() -> set[str]:
    payloads = Job.objects.filter(state__in=ACTIVE).values_list("payload", flat=True)
    return {name for payload in payloads for name in payload.get("files", ())}
