"""What Django admin shows of this capability."""

from annotator.audits import models
from annotator.db.admin import show_in_admin

show_in_admin(models.Audit, "__str__", "corpus")
