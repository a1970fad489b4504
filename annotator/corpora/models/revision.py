"""One step in a sentence's history. Revisions are only ever added, never changed."""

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
    STATUS = "status"  # skipped, excluded or restored
    REVIEW = "review"
    RETURNED = "returned", "Sent back"
    BATCH = "batch"  # changes cells, but never the status
    UNDO = "undo"  # reverts a file's or a workbook's revision, with the status that it gave


VOUCHING = (RevisionKind.APPROVAL, RevisionKind.REVIEW)  # a person has checked the whole tree
RESHAPING = (RevisionKind.SPLIT, RevisionKind.MERGE)  # the sentence's boundaries moved


class Origin(models.TextChoices):
    """Where a tree came from, if not from the editor, an import or a rule."""

    FILE = "file"
    WORKBOOK = "workbook"
    GIT = "git"
    ADJUDICATION = "adjudication"


class Soundness(models.TextChoices):
    """How complete an uploaded tree is."""

    WHOLE = "whole"
    UNFINISHED = "unfinished"  # it has blank arcs, which the parser can fill
    FLAWED = "flawed"  # a cycle, say, which a person has to mend


class Revision(StoredTree):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "revisions", db_index=False)
    version = models.PositiveIntegerField(help_text="The sentence's version after this step.")
    kind = models.CharField(max_length=8, choices=RevisionKind)
    origin = models.CharField(max_length=12, choices=Origin, blank=True)
    status = models.CharField(max_length=8, choices=Status)
    author = models.ForeignKey(User, models.PROTECT, "+", null=True)
    prediction = models.ForeignKey(
        Prediction, models.RESTRICT, "revisions", null=True, help_text="What it started from."
    )
    note = models.CharField(max_length=200, blank=True, help_text="For people to read.")
    corrections = models.PositiveIntegerField(
        default=0, help_text="Words whose head or relation differs from the tree it started from."
    )
    active_seconds = models.FloatField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    soundness = models.CharField(max_length=10, choices=Soundness, blank=True)
    replaces = models.JSONField(
        null=True, help_text="For a batch: the versions of the approved trees that this changes."
    )
    undoes = models.OneToOneField("self", models.CASCADE, related_name="undone_by", null=True)
    review_required = models.BooleanField(
        default=False, help_text="The project required review at the time."
    )
    in_gold_corpus = models.BooleanField(
        default=False, help_text="The corpus was training, dev or test data at the time."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of sentence {self.sentence_id}"
