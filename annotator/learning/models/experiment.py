"""A comparison of adaptation regimes, with the results of those that have finished."""

from django.db import models

from annotator.accounts.models import Project
from annotator.corpora.models import Domain
from annotator.jobs.models import Job


class Experiment(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "experiments")
    job = models.OneToOneField(Job, models.CASCADE, related_name="experiment")
    target = models.ForeignKey(Domain, models.RESTRICT, "+", verbose_name="target domain")
    regimes = models.JSONField()
    seconds = models.PositiveIntegerField(help_text="For each regime.")
    winner = models.CharField(max_length=20, blank=True, help_text="On dev, once all are done.")
    tables = models.JSONField(default=list)
    packed_evidence = models.BinaryField(
        default=b"", help_text="The held-out revisions, and each regime's parses of them."
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Experiment on {self.target}"

    @property
    def recipe(self) -> dict[str, str | int]:
        """What adopting the winner makes the project's recipe."""
        return {"regime": self.winner, "target": self.target_id}
