"""Discussion of a sentence, or of one word's arc."""

from django.db import models

from annotator.accounts.models import User
from annotator.corpora.models import Sentence


class Thread(models.Model):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "threads")
    word = models.CharField(max_length=20, blank=True, help_text="The ID of the arc's dependent.")
    form = models.CharField(max_length=200, blank=True, help_text="Its form then: IDs can shift.")
    is_flag = models.BooleanField(default=False, help_text="It waits for a reviewer.")
    resolved = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.PROTECT, "+")
    last_author = models.ForeignKey(User, models.PROTECT, "+")
    followers = models.ManyToManyField(User, "followed_threads")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Thread on sentence {self.sentence_id}"


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, "comments")
    author = models.ForeignKey(User, models.PROTECT, "+")
    text = models.TextField(max_length=5000)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:80]
