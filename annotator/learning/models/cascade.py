"""The rules that run after a project's parser, and what they have done."""

from django.db import models

from annotator.accounts.models import Project
from annotator.corpora.models import Domain, Prediction, Split
from annotator.learning.models.parser_model import ParserModel


class RuleState(models.TextChoices):
    ACTIVE = "active"
    OFF = "off"
    SUGGESTED = "suggested"
    REJECTED = "rejected"  # kept, so that it is not suggested again


class CascadeRule(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "rules", db_index=False)
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    text = models.TextField()
    state = models.CharField(max_length=9, choices=RuleState, default=RuleState.ACTIVE)
    evidence = models.JSONField(
        default=dict, help_text="A learned rule's counts on the corrections and on held-out data."
    )
    stopped = models.BooleanField(
        default=False, help_text="On some sentences it had too many ways to match, and was skipped."
    )

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_rule_name")]

    def __str__(self) -> str:
        return self.name


class Ruling(models.Model):
    """Records which cascade a proposal went through. Without rules there is no row."""

    prediction = models.OneToOneField(Prediction, models.CASCADE, related_name="ruling")
    digest = models.CharField(max_length=16)

    def __str__(self) -> str:
        return f"Cascade {self.digest}"


class CascadeScore(models.Model):
    """One domain's dev or test sentences, parsed with the cascade and without."""

    model = models.ForeignKey(ParserModel, models.CASCADE, "cascade_scores")
    digest = models.CharField(max_length=16, help_text="Of the cascade.")
    scored_on = models.CharField(max_length=64, help_text="The held-out data's digest.")
    split = models.CharField(max_length=5, choices=Split)
    domain = models.ForeignKey(Domain, models.CASCADE, "+")
    without_rules = models.JSONField()
    with_rules = models.JSONField()
    tallies = models.JSONField(help_text="By rule, and in total.")

    class Meta:
        ordering = ["split", "domain"]

    def __str__(self) -> str:
        return f"The cascade on {self.domain} {self.split}"

    @property
    def measures(self) -> list[tuple[str, float, float]]:
        """The main ones, each without the rules and with them."""
        names = ("LAS", "UAS", "UPOS", "XPOS", "UFeats", "Lemmas")
        return [(name, self.without_rules[name], self.with_rules[name]) for name in names]
