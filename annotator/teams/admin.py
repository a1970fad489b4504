"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.teams import models

show_in_admin(models.Thread, "__str__", "author", "is_flag", "resolved")
