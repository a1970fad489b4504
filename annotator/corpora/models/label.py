"""What a project says about one of its tags, features or relations."""

from django.db import models

from annotator.accounts.models import Project


class Label(models.Model):
    """Labels in approved trees need no row. A row describes one, adds one or forbids one."""

    class Column(models.TextChoices):
        DEPREL = "deprel", "Relations"
        UPOS = "upos", "UPOS tags"
        XPOS = "xpos", "XPOS tags"
        FEATS = "feats", "Features"

    project = models.ForeignKey(Project, models.CASCADE, related_name="labels")
    column = models.CharField(max_length=8, choices=Column)
    value = models.CharField(max_length=200)
    description = models.CharField(max_length=500, blank=True)
    allowed = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "column", "value"], name="one_label")
        ]

    def __str__(self) -> str:
        return self.value
