"""A trained parser: its file, where it came from, and why it serves or does not."""

from django.db import models

from annotator.accounts.models import Project
from annotator.db.packing import unpack
from annotator.learning.models.snapshot import Snapshot


class ModelKind(models.TextChoices):
    STARTER = "starter", "The starter"
    FIRST = "first", "Quick first training"
    FULL = "full", "Full training"
    UPDATE = "update", "Update"
    UPLOADED = "uploaded", "Brought in"


class ParserModel(models.Model):
    """An old model first loses its file (it is pruned), and later its scores (it is thinned).

    Its row stays, because the proposals that people corrected refer to it.
    """

    project = models.ForeignKey(Project, models.CASCADE, "parser_models", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts from 1 within its project.")
    kind = models.CharField(max_length=8, choices=ModelKind)
    parent = models.ForeignKey("self", models.SET_NULL, "+", null=True)
    origin = models.ForeignKey(
        "self", models.SET_NULL, "+", null=True, help_text="The outside model it descends from."
    )
    snapshot = models.ForeignKey(
        Snapshot,
        models.RESTRICT,
        "+",
        null=True,
        help_text="The project's training data at the time. A recipe may have left some out.",
    )
    ancestor = models.ForeignKey(
        "self", models.SET_NULL, "+", null=True, help_text="The nearest one that is not thinned."
    )
    packed_new_hashes = models.BinaryField(help_text="Of the texts that `ancestor` had not seen.")
    sentences = models.PositiveIntegerField(default=0, help_text="That it learned.")
    words = models.PositiveIntegerField(default=0)
    domains = models.JSONField(default=dict, help_text="Those sentences, counted by domain id.")
    new_sentences = models.PositiveIntegerField(help_text="Those that its parent had not learned.")
    corrected_sentences = models.PositiveIntegerField(help_text="Approved by people until then.")
    corrected_words = models.PositiveIntegerField()
    encoder = models.CharField(max_length=40, blank=True)
    seconds = models.FloatField()
    file = models.FileField(blank=True, help_text="Empty once it has been pruned.")
    scored_on = models.CharField(max_length=64, help_text="The held-out data's digest back then.")
    overlap = models.PositiveIntegerField(
        default=0, help_text="Dev or test sentences that it, or an ancestor, learned from."
    )
    promoted = models.BooleanField(default=False)
    reason = models.TextField()
    chosen = models.DateTimeField(null=True, help_text="When a manager last made it serve.")
    chosen_on = models.CharField(
        max_length=64, blank=True, help_text="The training data's digest at that time."
    )
    permanent = models.BooleanField(
        default=False, help_text="It was pinned or released, so it is never pruned or thinned."
    )
    thinned = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["project"], condition=models.Q(thinned=False), name="in_history")
        ]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_number")]

    def __str__(self) -> str:
        return f"Model {self.number}"

    @property
    def starting_point(self) -> "ParserModel | None":
        """The outside model behind this one, whose knowledge the project's data cannot restore."""
        return self if self.kind == ModelKind.UPLOADED else self.origin

    @property
    def revision_ids(self) -> list[int]:
        return self.snapshot.revision_ids if self.snapshot else []


class HeldOutParses(models.Model):
    """Some of a model's parses of dev and test texts, to score it after its file is pruned.

    They are stored in small groups, so that scoring one sentence again reads little.
    """

    model = models.ForeignKey(ParserModel, models.CASCADE, "held_out_parses")
    texts = models.TextField(default="", help_text="The `words_hash` of each, between spaces.")
    packed_trees = models.BinaryField(help_text="CoNLL-U by `words_hash`.")
    packed_unknown = models.BinaryField(help_text="Their lower-case forms that training lacked.")

    def __str__(self) -> str:
        return f"Held-out parses of model {self.model_id}"

    @property
    def trees(self) -> dict[str, str]:
        return unpack(self.packed_trees)

    @property
    def unknown(self) -> set[str]:
        return set(unpack(self.packed_unknown))
