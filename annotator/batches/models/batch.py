"""Changes to many sentences that are previewed, applied and reverted together."""

from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpora.models import Corpus, Origin, Revision, Sentence, StoredTree, restore_tree
from annotator.db.packing import pack, unpack
from annotator.jobs.models import Job
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.treebank.tree import Tree


class BatchState(models.TextChoices):
    PREPARING = "preparing"
    PREVIEW = "preview"
    APPLIED = "applied"
    REVERTED = "reverted"


class ChangeState(models.TextChoices):
    PROPOSED = "proposed"
    REFUSED = "refused"  # it would not leave a tree
    LISTED = "listed"  # there is nothing to apply, as for a sentence that a file lacks
    APPLIED = "applied"
    SKIPPED = "skipped"  # its sentence had changed, or is not the applier's to change
    REVERTED = "reverted"
    KEPT = "kept"  # reverting it would have harmed a newer edit


STANDING = (ChangeState.APPLIED, ChangeState.KEPT)


class Batch(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "batches")
    author = models.ForeignKey(User, models.PROTECT, "+")
    title = models.CharField(max_length=150)
    rules = models.TextField(blank=True, help_text="Empty where another tool made the changes.")
    tool_model = models.ForeignKey("ToolModel", models.CASCADE, "batches", null=True)
    origin = models.CharField(
        max_length=12, choices=Origin, blank=True, help_text="Empty for rules and tools."
    )
    corpus = models.ForeignKey(
        Corpus, models.CASCADE, "batches", null=True, help_text="Of a file or a workbook."
    )
    unchanged = models.PositiveIntegerField(default=0, help_text="Sentences that the file leaves.")
    approves = models.BooleanField(default=False, help_text="It approves what the file changes.")
    state = models.CharField(max_length=9, choices=BatchState, default=BatchState.PREPARING)
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.title

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_active

    @property
    def changes_proposals(self) -> bool:
        """Rules change the tree that is shown. A learned tool changes the saved one under it."""
        return self.tool_model_id is None


class BatchChange(models.Model):
    """One match of a rule, a tool's new tree, or what a file does to one sentence."""

    batch = models.ForeignKey(Batch, models.CASCADE, "changes")
    sentence = models.ForeignKey(
        Sentence,
        models.CASCADE,
        "batch_changes",
        null=True,
        help_text="Empty until a new one is added.",
    )
    kind = models.CharField(
        max_length=10, choices=[(kind.value, kind.value) for kind in Kind], default="changed"
    )
    reason = models.TextField(blank=True, help_text="Why it is of this kind.")
    place = models.JSONField(
        null=True, help_text="Where the sentence goes. Once it has been moved, where it was."
    )
    group = models.PositiveIntegerField(
        null=True, help_text="Changes with one number are made together or not at all."
    )
    version = models.PositiveIntegerField(help_text="Of the sentence, at the preview.")
    packed_trees = models.BinaryField(help_text="Empty if it offers no tree.")
    marked = models.JSONField(default=list, help_text="The IDs of the matched words.")
    ticked = models.BooleanField(default=True)
    state = models.CharField(max_length=8, choices=ChangeState, default=ChangeState.PROPOSED)
    note = models.TextField(blank=True, help_text="Why it was refused, skipped or kept.")
    revision = models.ForeignKey(Revision, models.SET_NULL, "+", null=True)
    in_approved = models.BooleanField(default=False, help_text="It changed the approved tree.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Change to sentence {self.sentence_id}"

    @property
    def has_trees(self) -> bool:
        return len(self.packed_trees) > 0

    @property
    def trees(self) -> tuple[Tree, Tree]:
        """Before and after."""
        before, after = (restore_tree(**stored) for stored in unpack(self.packed_trees))
        return before, after

    @staticmethod
    def pack_trees(before: Tree, after: Tree) -> bytes:
        return pack([StoredTree.fields_for(tree) for tree in (before, after)])
