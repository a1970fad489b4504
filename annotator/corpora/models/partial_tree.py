"""The answers to questions about one sentence. They train, but are never gold."""

from django.db import models

from annotator.accounts.models import User
from annotator.corpora.models.sentence import Sentence
from annotator.corpora.models.stored_tree import StoredTree


class PartialTree(StoredTree):
    """A sentence's words with only the answered arcs filled in.

    Each answer adds a row that repeats the earlier ones, so a model's snapshot can name exactly
    what it learned. `Sentence.partial_tree` is the newest.
    """

    sentence = models.ForeignKey(Sentence, models.CASCADE, "partial_trees")
    author = models.ForeignKey(User, models.PROTECT, "+")
    words_hash = models.CharField(max_length=16, help_text="The answers hold for these words only.")
    answers = models.PositiveSmallIntegerField()
    skipped = models.JSONField(default=list, help_text="Words that are not to be asked again.")
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Answers on sentence {self.sentence_id}"
