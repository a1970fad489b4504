"""What Django admin shows of this capability."""

from annotator.batches import models
from annotator.db.admin import show_in_admin

show_in_admin(models.Batch, "title", "project", "author", "state")
