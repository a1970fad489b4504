"""One person's saved copies of a sentence in double annotation. Rows are only ever added."""

from django.db import models

from annotator.accounts.models import User
from annotator.corpora.models.sentence import Sentence
from annotator.corpora.models.stored_tree import StoredTree


class Annotation(StoredTree):
    """Kept out of revisions and tokens, so that no search, export or history can show it."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, "annotations", db_index=False)
    author = models.ForeignKey(User, models.PROTECT, "+")
    number = models.PositiveIntegerField(help_text="Counts this person's saves of the sentence.")
    finished = models.BooleanField(help_text="Approved by its author, and not a draft.")
    proposal = models.TextField(blank=True, help_text="The parser's tree at the time, if any.")
    saw_proposal = models.BooleanField(help_text="Whether the author started from that tree.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sentence", "author", "number"], name="one_annotation")
        ]

    def __str__(self) -> str:
        return f"Annotation {self.number} of sentence {self.sentence_id}"
