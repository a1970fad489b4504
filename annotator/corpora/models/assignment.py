"""Who is to correct a sentence: a manager assigned it, or the queue handed it to them."""

from django.db import models
from django.utils import timezone

from annotator.accounts.models import User
from annotator.corpora.models.sentence import Sentence


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def current(self) -> "AssignmentQuerySet":
        return self.filter(models.Q(until=None) | models.Q(until__gt=timezone.now()))


class Assignment(models.Model):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "assignments", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, "assignments")
    until = models.DateTimeField(null=True, help_text="Empty if a manager assigned it.")

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "user"], name="one_assignment")]

    def __str__(self) -> str:
        return f"Sentence {self.sentence_id} for {self.user}"
