"""A project's inventory of frames, and what it has learned. Annotated frames are in the trees."""

from django.db import models

from annotator.accounts.models import Project
from annotator.nlp.frames.inventory import FrameDefinition


class FrameType(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "frame_types", db_index=False)
    name = models.CharField(max_length=100)
    definition = models.TextField(blank=True)
    modality = models.CharField(max_length=8, blank=True)
    elements = models.JSONField(default=list, help_text="Each as an ElementDefinition.")
    lemmas = models.JSONField(default=dict, help_text="Of its triggers, with any own modality.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_frame_type")]

    def __str__(self) -> str:
        return self.name

    @property
    def as_definition(self) -> FrameDefinition:
        fields = ("name", "definition", "modality", "elements", "lemmas")
        return FrameDefinition.from_json({field: getattr(self, field) for field in fields})


class FrameLearner(models.Model):
    """The suggester that the approved frames trained."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="frame_learner")
    weights = models.BinaryField()
    frames = models.PositiveIntegerField(help_text="How many it learned from.")
    fingerprint = models.CharField(max_length=32, help_text="Of the revisions that it saw.")
    scores = models.JSONField(null=True, help_text="By cross-validation, as a table.")

    def __str__(self) -> str:
        return f"Frames learned in project {self.project_id}"
