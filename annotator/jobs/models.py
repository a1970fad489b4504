"""Background work that is waiting, under way or over, and the workers that do it."""

from django.db import models
from django.utils import timezone

from annotator.accounts.models import Project, User


class JobState(models.TextChoices):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (JobState.PENDING, JobState.RUNNING)


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "jobs")
    kind = models.CharField(max_length=20)
    key = models.CharField(
        max_length=40, blank=True, help_text="Requests with the same kind and key make one job."
    )
    title = models.CharField(max_length=300)
    queue = models.CharField(max_length=5)
    priority = models.PositiveSmallIntegerField(help_text="Lower goes first.")
    state = models.CharField(max_length=9, choices=JobState, default=JobState.PENDING)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    payload = models.JSONField(default=dict)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    attempt = models.PositiveIntegerField(default=0)
    run_after = models.DateTimeField(default=timezone.now)
    lease_until = models.DateTimeField(null=True)
    requester = models.ForeignKey(User, models.SET_NULL, "+", null=True)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["state", "queue"]),
            models.Index(fields=["project", "queue", "lease_until"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind", "key", "state"],
                condition=models.Q(state__in=ACTIVE),
                name="one_pending_and_one_running",
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE


class Worker(models.Model):
    """The last sign of life from a machine's worker, so that pages can say when none runs."""

    host = models.CharField(max_length=255)
    queue = models.CharField(max_length=5)
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["host", "queue"], name="one_worker")]

    def __str__(self) -> str:
        return f"{self.queue}@{self.host}"
