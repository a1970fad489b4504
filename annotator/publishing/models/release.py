"""A named, frozen version of a project's treebank. Its archive is written once."""

from django.db import models

from annotator.accounts.models import Project, User
from annotator.db.packing import unpack


class Release(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "releases", db_index=False)
    name = models.CharField(max_length=40)
    treebank = models.CharField(max_length=30, help_text="The short name in its files' names.")
    licence = models.CharField(max_length=200, blank=True)
    notes = models.TextField(blank=True)
    metadata = models.JSONField(default=dict, help_text="For the README, as the manager gave it.")
    unmet = models.JSONField(
        null=True, help_text="Why UD would refuse its files; empty if that was not checked."
    )
    file = models.FileField()
    file_name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    statistics = models.JSONField(help_text="By split.")
    errors = models.PositiveIntegerField(help_text="The validator's.")
    warnings = models.PositiveIntegerField(help_text="The validator's.")
    left_out = models.PositiveIntegerField(help_text="Sentences whose text another split has.")
    model_number = models.PositiveIntegerField(null=True)
    packed_contents = models.BinaryField(help_text="By split: its file, and its sentences' ids.")
    author = models.ForeignKey(User, models.PROTECT, "+", null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_release")]

    def __str__(self) -> str:
        return self.name

    @property
    def contents(self) -> dict[str, tuple[str, list[int]]]:
        return unpack(self.packed_contents)
