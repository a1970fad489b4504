"""The Celery application. Its one task tells a worker to look at the Job table."""

from celery import Celery
from django.conf import settings

app = Celery("treemend", broker=settings.BROKER_URL, include=["annotator.jobs.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # the sweep rings again, so a save never waits for the broker
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_prefetch_multiplier=1,
)
if settings.BROKER_URL.startswith("redis"):
    app.conf.broker_transport_options = {"socket_connect_timeout": 1, "socket_timeout": 5}
