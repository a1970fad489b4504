"""What the validator found in its last pass over all of a project's sentences."""

from django.db import models

from annotator.accounts.models import Project
from annotator.corpora.models.revision import Revision
from annotator.corpora.models.sentence import Sentence


class ValidationReport(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "validation_reports")
    fingerprint = models.CharField(max_length=32, help_text="Of the trees and settings it covers.")
    started = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, help_text="Empty while it is being written.")
    sentences = models.PositiveIntegerField(default=0, help_text="Those that were checked.")
    unannotated = models.PositiveIntegerField(default=0, help_text="Those that have no tree yet.")
    groups = models.JSONField(default=list, help_text="Each test's severity, counts and message.")

    def __str__(self) -> str:
        return f"Validation of {self.sentences} sentences"


class ValidationFinding(models.Model):
    report = models.ForeignKey(ValidationReport, models.CASCADE, "findings", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, "+")
    revision = models.ForeignKey(
        Revision,
        models.DO_NOTHING,
        "+",
        db_constraint=False,
        db_index=False,
        help_text="The tree that was checked.",
    )
    test = models.CharField(max_length=80)
    word = models.CharField(max_length=20, blank=True, help_text="Empty for the whole sentence.")
    message = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["report", "test"])]

    def __str__(self) -> str:
        return self.message
