"""A sentence's history. Rows are only ever added."""

from django.db import models

from annotator.accounts.models import User
from annotator.corpora.models.prediction import Prediction
from annotator.corpora.models.sentence import Sentence, Status
from annotator.corpora.models.stored_tree import StoredTree


class RevisionKind(models.TextChoices):
    UPLOAD = "upload"
    DRAFT = "draft"
    APPROVAL = "approval"
    SPLIT = "split"
    MERGE = "merge"
    STATUS = "status"
    REVIEW = "review"
    BATCH = "batch"


VOUCHING = (RevisionKind.APPROVAL, RevisionKind.REVIEW)  # a person has checked the whole tree


class Revision(StoredTree):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "revisions", db_index=False)
    version = models.PositiveIntegerField(help_text="It was made from the version before.")
    kind = models.CharField(max_length=8, choices=RevisionKind)
    status = models.CharField(max_length=8, choices=Status)
    author = models.ForeignKey(User, models.PROTECT, "+", null=True)
    prediction = models.ForeignKey(
        Prediction, models.RESTRICT, "revisions", null=True, help_text="What it started from."
    )
    note = models.CharField(max_length=200, blank=True, help_text="The tool that made it, if any.")
    corrections = models.PositiveIntegerField(
        default=0, help_text="Words whose head or relation differs from the tree it started from."
    )
    active_seconds = models.FloatField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of sentence {self.sentence_id}"
