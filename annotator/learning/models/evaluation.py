"""The scores of one model on one domain's dev or test sentences."""

from django.db import models

from annotator.corpora.models import Domain, Split
from annotator.learning.models.parser_model import ParserModel
from annotator.learning.models.snapshot import Snapshot


class Evaluation(models.Model):
    """It is computed from the model's stored parses and the gold, and can be computed again.

    Evaluations are comparable, and form one series on a chart, when they share a snapshot.
    """

    model = models.ForeignKey(ParserModel, models.CASCADE, "evaluations", db_index=False)
    split = models.CharField(max_length=5, choices=Split)
    domain = models.ForeignKey(Domain, models.CASCADE, "+")
    scheme = models.CharField(max_length=6, help_text="How labels were compared: ud or conllx.")
    snapshot = models.ForeignKey(Snapshot, models.RESTRICT, "evaluations")
    scores = models.JSONField()
    breakdowns = models.JSONField(default=dict)
    packed_counts = models.BinaryField(
        default=b"", help_text="Each sentence's counts, so that an edit scores only its sentence."
    )
    overlap = models.PositiveIntegerField(
        default=0, help_text="Sentences that the model learned from, which inflate the scores."
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-model_id", "-id"]
        constraints = [
            models.UniqueConstraint(fields=["model", "split", "domain"], name="one_evaluation")
        ]

    def __str__(self) -> str:
        return f"{self.model} on {self.domain} {self.split}"
