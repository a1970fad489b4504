"""What a workbook, or a newer copy of a corpus's file, would change, until a person decides."""

from django.db import models

from annotator.audits.models import Audit
from annotator.corpora.models import Corpus, Sentence, StoredTree
from annotator.jobs.models import Job
from annotator.nlp.batches.verdict import Kind


class PreviewState(models.TextChoices):
    READING = "reading"
    READY = "ready"
    APPLYING = "applying"
    APPLIED = "applied"


class Outcome(models.TextChoices):
    WAITING = "waiting"
    CHOSEN = "chosen"
    SAVED = "saved"
    OVERTAKEN = "overtaken"  # the sentence changed after the preview, and was left alone


class Preview(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, "previews")
    audit = models.ForeignKey(Audit, models.CASCADE, "previews", null=True)
    file_name = models.CharField(max_length=150)
    state = models.CharField(max_length=8, choices=PreviewState, default=PreviewState.READING)
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True)
    unchanged = models.PositiveIntegerField(default=0, help_text="Sentences that are the same.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_open(self) -> bool:
        """Whether it waits for a decision. Saving that was cut short can be taken up again."""
        is_busy = self.job is not None and self.job.is_active
        return self.state == PreviewState.READY or (
            self.state == PreviewState.APPLYING and not is_busy
        )


class Change(StoredTree):
    """Its tree is what the sentence would become; it is empty where nothing can be taken."""

    preview = models.ForeignKey(Preview, models.CASCADE, "changes")
    kind = models.CharField(max_length=9, choices=[(kind.value, kind.value) for kind in Kind])
    reason = models.TextField(blank=True)
    sentence = models.ForeignKey(Sentence, models.CASCADE, "+", null=True)
    version = models.PositiveIntegerField(default=0, help_text="The sentence's, at the preview.")
    before = models.TextField(blank=True, help_text="The tree that it would replace.")
    after = models.ForeignKey(
        Sentence, models.CASCADE, "+", null=True, help_text="What an added sentence follows."
    )
    outcome = models.CharField(max_length=9, choices=Outcome, default=Outcome.WAITING)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Change {self.pk} of preview {self.preview_id}"
