"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.extraction import models

show_in_admin(models.Topic, "name", "project")
show_in_admin(models.ExtractionRule, "text", "topic", "category")
