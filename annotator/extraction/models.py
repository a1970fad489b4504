"""What people decide while they extract facts. Rankings and matches are worked out when asked."""

from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpora.models import Corpus, Sentence


class RankingMethod(models.TextChoices):
    QUERY = "query", "The query (TF-IDF)"
    CLASSIFIER = "classifier", "The classifier"


class Topic(models.Model):
    """One kind of fact, such as the offence in a ruling."""

    project = models.ForeignKey(Project, models.CASCADE, "topics")
    name = models.CharField(max_length=200)
    left_out = models.ManyToManyField(
        Corpus, "+", blank=True, help_text="Every other corpus is read, later uploads too."
    )
    method = models.CharField(max_length=10, choices=RankingMethod, default=RankingMethod.QUERY)
    cut = models.PositiveIntegerField(
        null=True, blank=True, help_text="How many sentences to retrieve; empty for one a document."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Mark(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, "marks", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, "topic_marks")
    relevant = models.BooleanField()
    author = models.ForeignKey(User, models.PROTECT, "+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["topic", "sentence"], name="one_mark")]

    def __str__(self) -> str:
        return f"Mark on sentence {self.sentence_id}"


class TermChoice(models.Model):
    """A term that a person put into the query or took out, whatever later marks say of it."""

    topic = models.ForeignKey(Topic, models.CASCADE, "term_choices", db_index=False)
    term = models.CharField(max_length=200)
    in_query = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "term"], name="one_term_choice")]

    def __str__(self) -> str:
        return self.term


class WordClass(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "word_classes", db_index=False)
    name = models.CharField(max_length=80)
    words = models.TextField(help_text="Forms or lemmas, with commas between them.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_word_class")]

    def __str__(self) -> str:
        return self.name


class ExtractionRule(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, "rules")
    text = models.TextField()
    category = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:80]


class FactVerdict(models.Model):
    """It keeps what was captured, so that an accepted row outlives a change to its sentence."""

    rule = models.ForeignKey(ExtractionRule, models.CASCADE, "verdicts", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, "+")
    key = models.CharField(max_length=24, help_text="Tells apart a rule's matches in a sentence.")
    text = models.TextField()
    captures = models.JSONField(default=dict)
    accepted = models.BooleanField()
    author = models.ForeignKey(User, models.PROTECT, "+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rule", "sentence", "key"], name="one_fact_verdict")
        ]

    def __str__(self) -> str:
        return self.text[:80]
