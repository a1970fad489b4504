"""A project: one treebank in the making, its parser, and the people who may see it."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from annotator.accounts.models.user import User


class Scheme(models.TextChoices):
    UD = "ud", "Universal Dependencies"
    OWN = "own", "The project's own labels"


class QueueOrder(models.TextChoices):
    DOUBT = "doubt", "Most doubtful first"
    FILE = "file", "In file order"
    RANDOM = "random", "At random"


class ProposalUse(models.TextChoices):
    SHOWN = "shown", "Everyone starts from the parser's proposal"
    HIDDEN = "hidden", "Everyone starts from the bare words"
    HALF = "half", "Half of the time from the bare words, to measure the parser's sway"


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 10
    ANNOTATOR = 20
    REVIEWER = 30
    MANAGER = 40


class Project(models.Model):
    name = models.CharField(max_length=200)
    language = models.CharField(
        max_length=40, help_text="A code such as it, pl or grc. It picks the UD validator's rules."
    )
    scheme = models.CharField("label scheme", max_length=8, choices=Scheme, default=Scheme.UD)
    queue_order = models.CharField(max_length=8, choices=QueueOrder, default=QueueOrder.RANDOM)
    legal_sentence_ends = models.BooleanField(
        "in raw text, ; or : before a line break ends a sentence",
        default=False,
        help_text="The convention for statutes, whose lists would otherwise be one long sentence.",
    )
    encoder = models.CharField("pretrained encoder", max_length=40, blank=True)
    training_seconds = models.PositiveIntegerField(
        "time for a full training, in seconds",
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(24 * 3600)],
        help_text="Leave it empty for 4 minutes, or 15 with an encoder.",
    )
    recipe = models.JSONField(
        default=dict, blank=True, help_text="The adaptation regime that full trainings follow."
    )
    guidelines = models.TextField(
        blank=True, max_length=200_000, help_text="In Markdown. They open from the editor."
    )
    require_review = models.BooleanField(
        "a correction trains only after a reviewer accepts it",
        default=False,
        help_text="What already trains, and uploaded training data, is not affected.",
    )
    double_share = models.PositiveSmallIntegerField(
        "share of sentences for double annotation, in %",
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="Drawn from the sentences that nobody has begun.",
    )
    double_annotators = models.PositiveSmallIntegerField(
        "people for each of them",
        default=2,
        validators=[MinValueValidator(2), MaxValueValidator(9)],
    )
    proposal_use = models.CharField(
        "in double annotation", max_length=6, choices=ProposalUse, default=ProposalUse.SHOWN
    )
    serving = models.ForeignKey("ParserModel", models.SET_NULL, "+", null=True, editable=False)
    best = models.ForeignKey("ParserModel", models.SET_NULL, "+", null=True, editable=False)
    pinned = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("accuracy", args=[self.pk])

    @property
    def full_training_seconds(self) -> int:
        return self.training_seconds or (900 if self.encoder else 240)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.ANNOTATOR)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"
