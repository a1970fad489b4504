"""A sample of a machine-annotated corpus, with the machine's trees as they were at the draw."""

from django.db import models

from annotator.accounts.models import User
from annotator.batches.models import Batch
from annotator.corpora.models import Corpus, Sentence, StoredTree


class Audit(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, "audits")
    take = models.PositiveIntegerField(help_text="So many consecutive sentences…")
    every = models.PositiveIntegerField(help_text="…in every so many.")
    seed = models.PositiveIntegerField()
    population = models.PositiveIntegerField(help_text="The sentences that it was drawn from.")
    auditors = models.ManyToManyField(
        User, related_name="+", help_text="For them, the editor's next sentence is the sample's."
    )
    imports = models.ManyToManyField(Batch, related_name="+", help_text="Of its workbooks.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.corpus}: {self.take:,} in {self.every:,}, seed {self.seed}"


class SampledSentence(StoredTree):
    """Its tree is the machine's. The correction is in the sentence's own history."""

    audit = models.ForeignKey(Audit, models.CASCADE, "sample")
    sentence = models.ForeignKey(Sentence, models.CASCADE, "sampled")
    run = models.PositiveIntegerField(help_text="Consecutive sentences share this number.")
    version = models.PositiveIntegerField(help_text="Later versions are edits of this tree.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Sentence {self.sentence_id} in audit {self.audit_id}"
