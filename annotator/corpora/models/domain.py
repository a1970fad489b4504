"""A kind of text, such as statutes or news. Each corpus has one, and each has its own scores."""

from django.db import models

from annotator.accounts.models import Project

DEFAULT_DOMAIN = "general"


class Domain(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "domains")
    name = models.CharField(max_length=80)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, "+", null=True, help_text="Where its last corpus was moved."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"],
                condition=models.Q(merged_into=None),
                name="one_domain_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def current(self) -> "Domain":
        """Itself, or the domain that it was merged into. Recipes and experiments follow it."""
        return self.merged_into.current if self.merged_into else self
