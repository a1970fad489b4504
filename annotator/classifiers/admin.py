"""What Django admin shows of this capability."""

from annotator.classifiers import models
from annotator.db.admin import show_in_admin

show_in_admin(models.ToolModel, "__str__", "project", "examples", "accuracy", "removed")
show_in_admin(models.ToolCase, "__str__", "model", "kind", "answer", "confirmed")
