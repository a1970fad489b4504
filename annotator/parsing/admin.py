"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.parsing import models

show_in_admin(models.ParseKey, "__str__", "project", "author", "created")
