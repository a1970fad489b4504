"""A word in an approved tree whose arc may be wrong."""

from django.db import models

from annotator.corpora.models import Sentence


class Suspect(models.Model):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "suspects", db_index=False)
    arc = models.CharField(max_length=16, help_text="Names the arc, whatever its words' IDs are.")
    rival = models.JSONField(null=True, help_text="The likelier head, by name, and relation.")
    score = models.FloatField()
    reasons = models.JSONField()
    dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-score", "id"]
        constraints = [models.UniqueConstraint(fields=["sentence", "arc"], name="one_suspect")]

    def __str__(self) -> str:
        return f"Suspect in sentence {self.sentence_id}"
