"""What a downloaded file held, so that an edited copy of it can be merged from a known base."""

from django.db import models

from annotator.corpora.models import Corpus
from annotator.corpora.queries.exporting import Exported
from annotator.db.packing import unpack


class Download(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, "downloads")
    packed_sentences = models.BinaryField()
    digest = models.CharField(max_length=64, help_text="Equal downloads are recorded once.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Download {self.pk} of corpus {self.corpus_id}"

    @property
    def sentences(self) -> list[Exported]:
        return [Exported(*each) for each in unpack(self.packed_sentences)]
