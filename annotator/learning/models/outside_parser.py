"""Another parser, reached in UDPipe's protocol, whose trees a project proposes."""

from urllib.parse import urlsplit

from django.db import models

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence


class OutsideParser(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="outside_parser")
    url = models.CharField(max_length=500, help_text="The service's address, without /process.")
    model = models.CharField(max_length=200, blank=True, help_text="Blank for its default model.")
    error = models.TextField(blank=True, help_text="Why the last call failed.")
    scored_on = models.CharField(max_length=64, blank=True, help_text="A digest of dev and test.")
    scores = models.JSONField(default=list, help_text="For each domain's dev and test data.")

    def __str__(self) -> str:
        """Without the address's path, which can hold a key."""
        return f"{self.model or 'The parser'} at {urlsplit(self.url).hostname}"


class OutsideTree(models.Model):
    """The service's answer for one sentence, so that it is asked only once."""

    parser = models.ForeignKey(OutsideParser, models.CASCADE, "trees")
    sentence = models.ForeignKey(Sentence, models.CASCADE, "outside_trees")
    words_hash = models.CharField(max_length=16, help_text="Of the words that were sent.")
    conllu = models.TextField(blank=True, help_text="Blank if the answer was unusable.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sentence", "words_hash", "parser"], name="one_outside_tree"
            )
        ]

    def __str__(self) -> str:
        return f"Outside tree for sentence {self.sentence_id}"
