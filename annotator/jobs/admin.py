"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.jobs import models

show_in_admin(models.Job, "title", "project", "state", "attempt", "error", "created")
show_in_admin(models.Worker, "host", "queue", "seen")
