"""A project: one treebank in the making, its parser, and the people who may see it."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from annotator.accounts.models.user import User

TAG_COLUMNS = {"lemma": "Lemma", "upos": "UPOS", "xpos": "XPOS", "feats": "Features"}
_HOST = re.compile(r"(https?://)?[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?/?")


def all_tag_columns() -> list[str]:
    return list(TAG_COLUMNS)


def validate_columns(columns: object) -> None:
    if not isinstance(columns, list) or any(each not in all_tag_columns() for each in columns):
        raise ValidationError(f"Give a list of some of these: {', '.join(TAG_COLUMNS)}.")


def validate_misc_keys(keys: str) -> None:
    if re.search("[|=]", keys):
        raise ValidationError("Give the keys alone, without | or =, as in: Gloss Translit.")


def validate_hosts(hosts: str) -> None:
    """Strict, because the hosts go into the editor's content security policy."""
    for host in hosts.split():
        if not _HOST.fullmatch(host.lower()):
            raise ValidationError(
                f"{host} is not a host. Write it as in https://media.example.org."
            )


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
        help_text="Earlier approvals, and uploaded training, dev and test data, stay gold.",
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
    annotated_columns = models.JSONField(
        default=all_tag_columns,
        blank=True,
        validators=[validate_columns],
        help_text="Some of lemma, upos, xpos and feats. The others keep what was uploaded.",
    )
    misc_rows = models.CharField(
        "MISC keys to show as rows",
        max_length=200,
        blank=True,
        validators=[validate_misc_keys],
        help_text="Such as Gloss Translit. Each person can add more in the editor.",
    )
    sound_hosts = models.TextField(
        "hosts that the editor may play sound from",
        max_length=1000,
        blank=True,
        validators=[validate_hosts],
        help_text="One on each line, such as https://media.example.org. "
        "A host learns who plays which of its files.",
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
    def unannotated_columns(self) -> tuple[str, ...]:
        return tuple(column for column in TAG_COLUMNS if column not in self.annotated_columns)

    @property
    def sound_origins(self) -> list[str]:
        """The allowed hosts, each with its scheme. A bare host name means HTTPS."""
        hosts = (host.rstrip("/") for host in self.sound_hosts.lower().split())
        return [host if "://" in host else f"https://{host}" for host in hosts]


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.ANNOTATOR)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"
