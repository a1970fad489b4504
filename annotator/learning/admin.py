"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.learning import models

show_in_admin(models.ParserModel, "__str__", "project", "kind", "promoted", "reason", "created")
show_in_admin(models.Snapshot, "__str__", "project", "words")
show_in_admin(models.Evaluation, "__str__", "overlap", "created")
show_in_admin(models.Experiment, "__str__", "project")
show_in_admin(models.OutsideParse, "__str__", "project")
show_in_admin(models.ImportedLexicon, "name", "project", "entries")
show_in_admin(models.CascadeRule, "name", "project", "state")
