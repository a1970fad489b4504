"""What Django admin shows of this capability."""

from annotator.db.admin import show_in_admin
from annotator.frames import models

show_in_admin(models.FrameType, "name", "project", "modality")
