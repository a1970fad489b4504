"""Wakes a worker with a Celery message. If a message is lost, the sweep sends another."""

import logging
import sqlite3
from contextlib import closing

from django.conf import settings

from annotator.capabilities import QUEUES
from annotator.config.celery import app

TASK = "treemend.drain"
logger = logging.getLogger(__name__)


def wake_worker(queue: str) -> None:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.send_task(TASK, args=[queue], queue=queue, connection=connection)
    except Exception as error:  # each transport has errors of its own
        logger.warning("The broker did not answer, so the job starts later: %s", error)


def prepare_broker() -> None:
    """Create the SQLite broker's tables once, before two workers race to do it."""
    for queue in QUEUES:
        wake_worker(queue)


def prune_delivered() -> None:
    """Kombu's SQLAlchemy transport only hides the messages that it has delivered."""
    if settings.BROKER_URL == settings.LOCAL_BROKER_URL:
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=30)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
