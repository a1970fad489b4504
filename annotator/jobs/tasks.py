"""The one Celery task."""

from django.db import close_old_connections

from annotator.config.celery import app
from annotator.jobs.broker import TASK
from annotator.jobs.running import runner


@app.task(name=TASK)
def drain(queue: str) -> None:
    close_old_connections()
    runner.drain(queue)
