"""Tagset converters and detectors of zero subjects, and the words that they ask a person about."""

from django.db import models

from annotator.accounts.models import Project, User
from annotator.batches.models import Batch
from annotator.corpora.models import Corpus, Sentence
from annotator.jobs.models import Job


class Tool(models.TextChoices):
    RETAG = "retag", "Converter"
    ZERO_SUBJECTS = "zerosubj", "Detector"


class CaseKind(models.TextChoices):
    DOUBT = "doubt"  # the tool is unsure of its own answer
    SUSPECT = "suspect"  # it is sure that an approved tree is wrong


class ToolModel(models.Model):
    """One training of a tool. The model's file is stored first, and its report later."""

    project = models.ForeignKey(Project, models.CASCADE, "tool_models")
    tool = models.CharField(max_length=8, choices=Tool)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, "+")
    job = models.ForeignKey(Job, models.SET_NULL, "+", null=True)
    corpora = models.JSONField(help_text="The IDs of those that it learns from.")

    source = models.CharField(max_length=10, blank=True)
    target = models.CharField(max_length=10, blank=True)
    target_corpus = models.ForeignKey(
        Corpus, models.SET_NULL, "+", null=True, help_text="The same text with the target tags."
    )
    lexicon = models.FileField(blank=True, help_text="Each word's possible target tags.")
    lexicon_name = models.CharField(max_length=200, blank=True)

    verbs = models.CharField(max_length=200, blank=True, help_text="The verb classes.")
    impersonal = models.JSONField(null=True, help_text="Verbs that have no subject to drop.")

    file = models.FileField(blank=True)
    examples = models.PositiveIntegerField(default=0, help_text="Words, or finite verbs.")
    corrections = models.PositiveIntegerField(
        default=0, help_text="The sentences among them in which people checked the tool's answers."
    )
    accuracy = models.FloatField(null=True, help_text="By cross-validation.")
    packed_rules = models.BinaryField(default=b"")
    packed_report = models.BinaryField(default=b"")
    removed = models.BooleanField(
        default=False, help_text="The row stays, to tell which tags a machine made."
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "tool", "number"], name="one_tool_model")
        ]

    def __str__(self) -> str:
        return f"{Tool(self.tool).label} {self.number}"

    @property
    def is_trained(self) -> bool:
        return bool(self.file)

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_active


class ToolCase(models.Model):
    model = models.ForeignKey(ToolModel, models.CASCADE, "cases")
    kind = models.CharField(max_length=7, choices=CaseKind)
    batch = models.ForeignKey(Batch, models.CASCADE, "cases", null=True, help_text="Of a doubt.")
    sentence = models.ForeignKey(Sentence, models.CASCADE, "tool_cases")
    word = models.PositiveIntegerField(help_text="Its ID.")
    form = models.TextField()
    answer = models.TextField(help_text="The one in question: a tag, or Yes or No.")
    chance = models.FloatField(help_text="That the answer is right, as the tool sees it.")
    confirmed = models.BooleanField(default=False, help_text="A person says that it is right.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["chance", "id"]

    def __str__(self) -> str:
        return f"“{self.form}” in sentence {self.sentence_id}"
