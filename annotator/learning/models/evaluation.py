"""The scores of one model on one domain's dev or test sentences."""

from django.db import models

from annotator.corpora.models import Split
from annotator.learning.models.parser_model import ParserModel
from annotator.learning.models.snapshot import Snapshot


class Evaluation(models.Model):
    """Evaluations are comparable, and form one series on a chart, when they share a snapshot."""

    model = models.ForeignKey(ParserModel, models.CASCADE, "evaluations", db_index=False)
    split = models.CharField(max_length=5, choices=Split)
    domain = models.CharField(max_length=80)
    snapshot = models.ForeignKey(Snapshot, models.RESTRICT, "evaluations")
    scores = models.JSONField()
    breakdowns = models.JSONField(default=dict)
    correct = models.JSONField(help_text="For each sentence, the words with the right arc.")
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
