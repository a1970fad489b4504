"""A project's git repository, and what each of its sentences was at the last sync."""

from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpora.models import Corpus, Sentence
from annotator.jobs.models import Job


class Schedule(models.IntegerChoices):
    """In minutes."""

    NEVER = 0, "Only when asked"
    QUARTER_HOUR = 15, "Every 15 minutes"
    HOUR = 60, "Every hour"
    DAY = 1440, "Every day"


class Repository(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="repository")
    url = models.CharField(max_length=500, help_text="Never with a password in it.")
    branch = models.CharField(max_length=200, blank=True)
    side_branch = models.CharField(max_length=200, blank=True, help_text="Commits go there.")
    every_minutes = models.PositiveIntegerField(choices=Schedule, default=Schedule.NEVER)
    linked_by = models.ForeignKey(
        User, models.PROTECT, "+", help_text="Scheduled syncs act in this person's name."
    )
    commit = models.CharField(max_length=64, blank=True, help_text="The last one synced.")
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True)
    attempted = models.DateTimeField(null=True)
    synced = models.DateTimeField(null=True)
    notices = models.JSONField(default=list, help_text="What the last sync has to tell people.")

    class Meta:
        verbose_name_plural = "repositories"

    def __str__(self) -> str:
        return self.url


class RepositorySecret(models.Model):
    """Encrypted with the site's secret key, and in a table of its own that backups leave out."""

    repository = models.OneToOneField(Repository, models.CASCADE, related_name="secret")
    encrypted = models.BinaryField()

    def __str__(self) -> str:
        return f"Credentials for repository {self.repository_id}"


class SyncedFile(models.Model):
    repository = models.ForeignKey(Repository, models.CASCADE, "files")
    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="synced_file")
    path = models.TextField()

    class Meta:
        ordering = ["path"]

    def __str__(self) -> str:
        return self.path


class SyncedSentence(models.Model):
    """Ties a sentence to one in the repository. Its texts are in CoNLL-U.

    A sentence has several of these while the repository still has its text as several sentences.
    """

    repository = models.ForeignKey(Repository, models.CASCADE, "sentences")
    sentence = models.ForeignKey(Sentence, models.CASCADE, "synced")
    base = models.TextField(
        blank=True, help_text="What the branch had when it was last merged. Empty if it had none."
    )
    sent = models.TextField(blank=True, help_text="Pushed, but not yet seen on the branch.")
    goes_with = models.ForeignKey(
        Sentence, models.SET_NULL, "+", null=True, help_text="The branch has their text together."
    )
    credited = models.PositiveIntegerField(
        default=0, help_text="The sentence's versions up to this one are on the branch."
    )
    doubted = models.BooleanField(
        default=False, help_text="History was rewritten, so a change may be lost work."
    )
    conflict = models.TextField(blank=True, help_text="Why it waits for a person.")
    upstream = models.TextField(blank=True, help_text="In a conflict, what the branch has.")
    choice = models.CharField(max_length=6, blank=True, help_text="ours or theirs.")
    chosen_at = models.PositiveIntegerField(default=0, help_text="The version that was chosen for.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Sentence {self.sentence_id} in git"
