"""A link that lets one person join a project. Only a hash of its key is kept."""

from django.db import models

from annotator.accounts.models.project import Project, Role
from annotator.accounts.models.user import User


class Invitation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "invitations")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.ANNOTATOR)
    note = models.CharField("for whom", max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    inviter = models.ForeignKey(User, models.CASCADE, "+")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation to {self.project}"
