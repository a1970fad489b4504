"""One upload, and the documents within it."""

from django.db import models

from annotator.accounts.models import Project, Scheme, User
from annotator.corpora.models.domain import Domain
from annotator.formats import FORMATS
from annotator.nlp.treebank.layout import CONLLU, Layout


class CorpusRole(models.TextChoices):
    CORRECT = "correct", "To correct"
    TRAIN = "train", "Training data"
    DEV = "dev", "Dev data"
    TEST = "test", "Test data"


class CorpusState(models.TextChoices):
    IMPORTING = "importing"
    READY = "ready"
    DELETED = "deleted"


class CorpusQuerySet(models.QuerySet["Corpus"]):
    def ready(self) -> "CorpusQuerySet":
        return self.filter(state=CorpusState.READY)


class Corpus(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.CharField(max_length=200)
    domain = models.ForeignKey(Domain, models.RESTRICT, "corpora")
    role = models.CharField(max_length=8, choices=CorpusRole)
    state = models.CharField(max_length=10, choices=CorpusState, default=CorpusState.IMPORTING)
    reparse = models.BooleanField("newer models may replace the uploaded trees", default=False)
    columns = models.TextField(default=" ".join(CONLLU.columns))
    header = models.TextField(blank=True)
    conllx = models.BooleanField(default=False)
    frame_format = models.CharField(
        max_length=10, blank=True, help_text="If the upload held frames outside MISC."
    )
    by_line = models.BooleanField(default=False, help_text="Its text had one sentence a line.")
    credit = models.TextField(blank=True, help_text="Who made a public treebank, and its licence.")
    uploader = models.ForeignKey(User, models.PROTECT, "+", null=True)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    objects = CorpusQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def layout(self) -> Layout:
        return Layout(tuple(self.columns.split()), self.header, self.conllx)

    @property
    def suffix(self) -> str:
        return (FORMATS.get(self.frame_format) or self.layout).suffix

    def store_layout(self, layout: Layout) -> None:
        self.columns, self.header = " ".join(layout.columns), layout.header
        self.conllx = layout.conllx
        self.save(update_fields=["columns", "header", "conllx"])

    @property
    def has_own_labels(self) -> bool:
        """Outside UD a tree may have several roots, and UD's validator does not apply."""
        return self.conllx or self.project.scheme == Scheme.OWN


class Document(models.Model):
    """A `# newdoc`, or one of several uploaded files."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    name = models.TextField()
    text_hash = models.CharField(max_length=16, help_text="Of its first sentence.")

    def __str__(self) -> str:
        return self.name
