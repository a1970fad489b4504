"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.publishing import models

show_in_admin(models.Release, "name", "project", "created")
